"""The results as bars. It has a background of its own, since a page's theme need not be the browser's."""

from html import escape

from benchmarks.peers.results import Result

_WIDTH, _LEFT, _LONGEST, _LINE = 640, 180, 370, 19
_STYLE = """
svg { --paper: #fff; --ink: #1f2328; --faint: #59636e; --ours: #0969da; --other: #8c959f }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #f0f6fc; --faint: #9198a1; --ours: #4493f8; --other: #6e7681 }
}
text { font: 12px system-ui, sans-serif; fill: var(--ink) }
.title, .ours text { font-weight: 600 }
.note, .aside text, .bare text { fill: var(--faint); font-weight: 400 }
.paper { fill: var(--paper) }
.ours rect { fill: var(--ours) }
.peer rect { fill: var(--other) }
.aside rect, .bare rect { fill: none; stroke: var(--other) }
"""
_NOTE = "Each path has its own scale. Hollow bars do only a part of the job, and are there for orientation."


def svg(results: list[Result]) -> str:
    parts, y = [], 24
    for result in results:
        unit = f'<tspan class="note" dx="8">{result.unit} a second</tspan>'
        parts.append(f'<text class="title" x="12" y="{y}">{escape(result.title)}{unit}</text>')
        fastest = max(score.rate for score in result.scores)
        for score in result.scores:
            y += _LINE
            length = max(_LONGEST * score.rate / fastest, 1)
            parts.append(
                f'<g class="{score.role}"><text x="{_LEFT - 8}" y="{y}" text-anchor="end">{escape(score.name)}</text>'
                f'<rect x="{_LEFT}" y="{y - 10.5}" width="{length:.1f}" height="12" rx="2"/>'
                f'<text x="{_LEFT + length + 6:.1f}" y="{y}">{score.rate:,.0f}</text></g>'
            )
        y += _LINE + 12
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" viewBox="0 0 {_WIDTH} {y + 12}" role="img">',
            f"<title>Starfeed beside its peers</title><style>{_STYLE}</style>",
            '<rect class="paper" width="100%" height="100%" rx="6"/>',
            *parts,
            f'<text class="note" x="12" y="{y - 2}">{_NOTE}</text></svg>\n',
        ]
    )
