"""The proxies that the gateway is measured beside. Each sets `Authorization`, and gives its own URL."""

from collections.abc import Iterator
from contextlib import contextmanager

from speed.bench import Bench
from speed.nginx import listening, nginx_command
from support import free_port, program

NGINX_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 1024; }}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    keepalive_requests 10000000;
    upstream target {{ server {target}; keepalive 64; keepalive_requests 10000000; }}
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass http://target;
            proxy_http_version 1.1;
            proxy_set_header Connection "";
            proxy_set_header Authorization "{authorization}";
        }}
    }}
}}
"""


@contextmanager
def nginx_proxy(bench: Bench, authorization: str) -> Iterator[str]:
    port = free_port()
    target = bench.nginx.url.removeprefix("http://")
    configuration = NGINX_CONFIGURATION.format(port=port, target=target, authorization=authorization)
    with listening(nginx_command(bench.directory, configuration), port, bench.directory):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def mitmproxy(bench: Bench, authorization: str) -> Iterator[str]:
    port = free_port()
    command = [
        program("mitmdump"),
        "--quiet",
        f"--mode=reverse:{bench.nginx.url}",
        "--listen-host=127.0.0.1",
        f"--listen-port={port}",
        f"--modify-headers=/~q/Authorization/{authorization}",
        f"--set=confdir={bench.directory / 'mitmproxy'}",
    ]
    with listening(command, port, bench.directory):
        yield f"http://127.0.0.1:{port}"
