"""What a page keeps for its next visit: the offline copy and the snapshot of Python."""

FIND_SNAPSHOT = """async () => {
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        const request = (await cache.keys()).find(request => request.url.includes(".snapshot"));
        if (request) return {cache, request};
    }
}"""


def wait_until(page, condition):
    """Playwright's own `wait_for_function` takes a promise for true."""
    page.evaluate(
        f"""async () => {{
            for (const began = Date.now(); !await ({condition})(); await new Promise(go => setTimeout(go, 200)))
                if (Date.now() - began > 120_000) {{
                    const stored = Object.entries(localStorage).map(([key, text]) => `${{key}} (${{text.length}})`);
                    throw new Error(`It did not come true. Stored: ${{stored}}. Shown: ${{document.body.innerText}}`);
                }}
        }}"""
    )


def wait_until_cached(page):
    wait_until(page, "() => navigator.serviceWorker.controller")


def wait_until_kept(page):
    wait_until_cached(page)
    wait_until(page, FIND_SNAPSHOT)


def started_from_snapshot(page):
    return page.evaluate("performance.getEntriesByName('courtside:snapshot').length > 0")


def find_python(files):
    """A script for the start of a page that names its interpreter `python`. PyScript tells its hooks of it."""
    core = next(path for path in files if path.endswith("/core.js"))
    return f"""addEventListener("DOMContentLoaded", async () => {{
        (await import("/{core}")).hooks.main.onReady.add(wrap => window.python = wrap.interpreter);
    }})"""
