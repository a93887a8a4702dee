// Calls to the hub, and its live stream.

const HUB = new URL(".", script.src).href;
const ME = "api/v1/me";
const POLL_MS = 30_000;
// The hub sends a heartbeat every 20 seconds.
const SILENCE_MS = 50_000;

function refusal(status) {
  return Object.assign(new Error(`Starfeed: HTTP ${status}`), { status });
}

function accepted(response) {
  if (!response.ok) throw refusal(response.status);
  return response;
}

async function request(path, signal, method = "GET", body) {
  const send = (token) => {
    if (!token && path.startsWith(ME)) throw refusal(401);
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    // For what the hub words, if the reader has no locale.
    headers["Accept-Language"] = `${words.locale},${words.tag}`;
    if (body) headers["Content-Type"] = "application/json";
    // A link in the inbox is marked as read while the browser leaves the page. Browsers allow that only for small bodies.
    const keepalive = method !== "GET" && !(body?.events?.length > 1);
    return fetch(HUB + path, { method, headers, signal, keepalive, credentials: "omit", body: body && JSON.stringify(body) });
  };
  const tokenFor = path.startsWith(ME) ? tokenOtherThan : tokenOrNone;
  const token = await tokenFor(null);
  const response = await send(token);
  return accepted(response.status === 401 && token ? await send(await tokenFor(token)) : response);
}

const getJson = async (...how) => (await request(...how)).json();
const isFinal = (error) => [401, 404, 422].includes(error.status);

function keyPath(key) {
  const parts = key.split("/");
  // Browsers fold dot segments away, unless the slashes are encoded too.
  return parts.map(encodeURIComponent).join(parts.some((part) => /^\.{0,2}$/.test(part)) ? "%2F" : "/");
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The random part keeps readers from all coming back at once after a restart. A device that is back online waits no longer.
function backOff(failures) {
  const over = new AbortController();
  const online = new Promise((go) => addEventListener("online", go, { signal: over.signal }));
  return Promise.race([online, pause(Math.min(500 * 2 ** failures, POLL_MS) * (0.5 + Math.random()))]).then(() => over.abort());
}

async function untilVisible() {
  while (document.hidden) await new Promise((go) => document.addEventListener("visibilitychange", go, { once: true }));
}

// Carries on from the positions in `from`. Ends only by throwing.
async function listen(key, from, signal, hear) {
  let openings = 0;
  streams++;
  try {
    await readStream(key, from, signal, (name, ...rest) => {
      if (name === "access" || name === "end") return recheckAll();
      // Without a position, the hub cannot say what changed while the stream was away.
      if (name === "open" && openings++ && from.access === "now") recheckAll();
      hear(name, ...rest);
    });
  } finally {
    streams--;
  }
}

// EventSource cannot send a header, and a token has no place in an address.
async function readStream(key, { last_event_id: lastId = "", access }, signal, hear) {
  for (let failures = 0; ; failures++) {
    await untilVisible();
    const cut = new AbortController();
    const stop = () => cut.abort();
    const alive = AbortSignal.any([signal, cut.signal]);
    document.addEventListener("visibilitychange", stop, { signal: alive });
    let watchdog = setTimeout(stop, SILENCE_MS);
    try {
      const response = await request(`stream/${keyPath(key)}?last_event_id=${lastId}&access=${access}`, alive);
      const text = response.body.pipeThrough(new TextDecoderStream()).getReader();
      failures = 0;
      hear("open");
      for (let rest = "", read; !(read = await text.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(stop, SILENCE_MS);
        const frames = (rest + read.value).split("\n\n");
        rest = frames.pop();
        for (const frame of frames) {
          const fields = Object.fromEntries(frame.split("\n").map((line) => line.split(/: (.*)/s)));
          lastId = fields.id ?? lastId;
          if (fields.data) hear(fields.event, JSON.parse(fields.data), fields.id);
        }
      }
    } catch (error) {
      if (signal.aborted || isFinal(error)) throw error;
    } finally {
      clearTimeout(watchdog);
      stop();
    }
    await backOff(failures);
  }
}
