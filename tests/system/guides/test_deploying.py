"""The guide's steps after the installing, with a folder of the test's for `/etc` and `/var`, and free ports.

The hub, nginx, curl, the relay and the checks of both files are real. `runuser` and `systemctl` are stand-ins.
"""

import asyncio
import shlex
import shutil
import ssl
import subprocess

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from tests.support.guides import INSTALLED, filled_in, is_listening, write_programs
from tests.support.hubs import STARFEED
from tests.support.relay import Relay
from tests.support.waiting import free_port, until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SITE = "https://news.example.org"
API = f'curl -H "Authorization: Bearer A_LONG_RANDOM_SECRET" {SITE}/api/v1'
PROGRAMS = {
    "runuser": '[ "$1 $2 $3" = "-u starfeed --" ] && shift 3 && HOME=$ROOT/var/lib/starfeed exec "$@"',
    "nginx": f'exec {NGINX} -p "$ROOT/etc/nginx" -c nginx.conf -e stderr "$@"',
    "systemctl": """
setting() { sed -n "s/^$1=//p" "$ROOT/etc/systemd/system/starfeed.service"; }
case "$*" in
"enable --now starfeed")
  (set -a; eval "$(setting Environment)"; . "$(setting EnvironmentFile)"; cd /; eval "exec $(setting ExecStart)") &;;
"reload nginx")
  nginx -g "daemon off; master_process off;" &
  until [ -s "$ROOT/etc/nginx/nginx.pid" ]; do kill -0 $! || exit; sleep 0.02; done;;
*) exit 1;;
esac >>"$ROOT/journal" 2>&1""",
}
# As Debian's does, it includes conf.d.
NGINX_MAIN = """pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include conf.d/*.conf;
}
"""

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("systemd-analyze")), reason="needs nginx and systemd-analyze"
)


@pytest.fixture
def authority():
    return trustme.CA()


@pytest.fixture
async def secure_relay(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login == (b"starfeed", b"PASSWORD"), handled=False)

    with Relay(ssl_context=context, authenticator=check, auth_require_tls=False) as relay:
        yield relay
        # It cannot close a TLS connection as it stops, so it waits until it has seen the hub's go.
        await until(lambda: not asyncio.all_tasks(relay.controller.loop))


@pytest.fixture
def root(tmp_path, authority):
    """What step 1 and a certificate's issuer leave on the machine."""
    root = tmp_path / "root"
    for folder in ("etc/nginx/conf.d", "etc/ssl/certs", "etc/ssl/private", "etc/systemd/system", "var/log/nginx"):
        (root / folder).mkdir(parents=True)
    (root / "var/lib/starfeed").mkdir(parents=True)
    (root / "etc/nginx/nginx.conf").write_text(NGINX_MAIN)
    certificate = authority.issue_cert("news.example.org")
    certificate.cert_chain_pems[0].write_to_path(root / "etc/ssl/certs/news.example.org.pem")
    certificate.private_key_pem.write_to_path(root / "etc/ssl/private/news.example.org.key")
    authority.cert_pem.write_to_path(root / "authority.pem")
    write_programs(root / "bin", PROGRAMS)
    return root


def complaints_about(unit):
    """A setting that systemd does not know is only a warning, and the machine's own units may have some too."""
    checked = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
    return checked.returncode, [line for line in checked.stderr.splitlines() if unit.name in line]


@pytest.mark.guide("how-to/deploying.md")
async def test_a_hub_is_checked_started_and_reached_through_nginx(secure_relay, unmigrated, root, guide, env):
    port, https_port = free_port(), free_port()
    here = {
        "/etc/": f"{root}/etc/",
        "/var/": f"{root}/var/",
        INSTALLED: shlex.quote(STARFEED),
        "smtp.example.org": f"127.0.0.1:{secure_relay.port}",
        "127.0.0.1:8080": f"127.0.0.1:{port}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "postgresql:///starfeed": unmigrated["DATABASE_URL"],
        "redis://127.0.0.1:6379/0": env.get("REDIS_URL"),
    }
    guide.fill_in(here)
    for file in (guide.clone / "deploy").iterdir():
        file.write_text(filled_in(file.read_text(), here))
    with (root.parent / ".curlrc").open("a") as settings:
        settings.write(f"connect-to = news.example.org:443:127.0.0.1:{https_port}\ncacert = {root}/authority.pem\n")
    await guide.type(f"export ROOT={root} PATH={root}/bin:$PATH PORT={port} SSL_CERT_FILE={root}/authority.pem")

    settings = guide.left.pop(0).splitlines(keepends=True)
    (root / "etc/starfeed.env").write_text("".join(settings if unmigrated["DATABASE_URL"] else settings[2:]))
    await guide.run()
    assert secure_relay.readers() == ["you"]

    await guide.run()
    assert complaints_about(root / "etc/systemd/system/starfeed.service") == (0, [])

    async def is_ready():
        return is_listening(port) and (await guide.hub.get(f"http://127.0.0.1:{port}/readyz")).status == 200

    await until(is_ready, 60)
    await guide.run()

    await guide.type(f"""{API}/users -d '[{{"id": "ann", "email": "ann@example.org"}}]'
        {API}/events -d '{{"sender": {{"key": "file/a//b", "visibility": "public"}}, "receivers": ["user/ann"]}}'""")
    await until(lambda: secure_relay.readers() == ["ann", "you"])
    assert secure_relay.mails[1].unsubscribe_url.startswith(f"{SITE}/")
    assert '"key":"file/a//b"' in await guide.type(f"curl {SITE}/updates/file%2Fa%2F%2Fb")
    # The check and the service have used the same data.
    assert [each.parent for each in root.rglob("starfeed.db")] in ([], [root / "var/lib/starfeed"])
