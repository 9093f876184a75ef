"""The checkout's Caddyfile under a real Caddy, kept to loopback and to a certificate authority of its own."""

import os
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.support.server import CHECKOUT, eventually, free_port


@contextmanager
def caddy(folder, command, variables):
    """Runs the command in `folder`, and yields a function that makes a browser at a loopback address."""
    confined = f"\tadmin off\n\tlocal_certs\n\tdefault_bind 127.0.0.1\n\thttp_port {free_port()}\n"
    caddyfile = (CHECKOUT / "Caddyfile").read_text()
    assert "\tadmin off\n\tskip_install_trust\n" in caddyfile
    (folder / "Caddyfile").write_text(caddyfile.replace("\tadmin off\n", confined))
    storage = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    root = folder / "caddy/pki/authorities/local/root.crt"

    def browser(source="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=ssl.create_default_context(cafile=root), local_address=source)
        return httpx.Client(base_url=variables["DROIDFORGE_URL"], transport=transport, trust_env=False, timeout=60)

    def answers():
        assert process.poll() is None, (folder / "log").read_text()
        with suppress(OSError, httpx.TransportError), browser() as client:
            return client.get("/ping")

    with (folder / "log").open("w") as log:
        environment = {"PATH": os.environ["PATH"], **storage, **variables}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        eventually(answers)
        yield browser
    finally:
        process.kill()
        process.wait()
