"""Real servers on loopback, each in a folder of its own."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from contextlib import suppress
from copy import copy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} did not come within {seconds} s"
        time.sleep(0.1)
    return result


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="nangdok-test-"))
        self.port = free_port()
        self.process = None

    def spawn(self, *command, ready=None, **options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, cwd=self.folder, **quiet, **options)
        wait_for(ready or (lambda: listens(self.port)), what=command[0])

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Server):
    """It keeps nothing on disk, so a restart loses every message."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        self.spawn("redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "")

    def client(self):
        return redis.Redis(port=self.port, host="127.0.0.1")


class TlsRedis(Redis):
    """Its certificate is self-signed, and names 127.0.0.1 unless told otherwise."""

    def __init__(self, name="IP:127.0.0.1"):
        super().__init__()
        self.certificate = self.folder / "certificate.pem"
        key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"
        names = "-subj", "/CN=nangdok-test", "-addext", f"subjectAltName={name}"
        command = "openssl", "req", "-x509", *key, *names, "-out", self.certificate
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    @property
    def url(self):
        return f"rediss://127.0.0.1:{self.port}/0"

    def start(self):
        files = "--tls-cert-file", self.certificate, "--tls-key-file", "key.pem", "--tls-auth-clients", "no"
        self.spawn("redis-server", "--bind", "127.0.0.1", "--port", "0", "--tls-port", str(self.port), *files)


class Postgres(Server):
    stop_signal = signal.SIGQUIT  # an immediate shutdown, from which the next start must recover

    def __init__(self, *, durable=False):
        super().__init__()
        self.durable = durable
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        self.bin = debian[-1] if debian else Path(shutil.which("initdb")).parent
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run(
            "initdb", "--no-sync", "--auth=trust", "--username=nangdok", "--encoding=UTF8", "--locale=C", "data"
        ).check_returncode()

    def run(self, program, *arguments):
        return subprocess.run([self.bin / program, *arguments], cwd=self.folder, user=self.user, capture_output=True)

    def client(self, program, *arguments):
        return self.run(program, "--host=127.0.0.1", f"--port={self.port}", "--username=nangdok", *arguments)

    def start(self):
        options = "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", f"fsync={self.durable}"
        self.spawn(
            self.bin / "postgres", *options, user=self.user, ready=lambda: self.client("pg_isready").returncode == 0
        )

    def new_database(self, *options):
        name = f"test_{uuid.uuid4().hex}"
        self.client("createdb", *options, name).check_returncode()
        return f"postgresql://nangdok@127.0.0.1:{self.port}/{name}"


class Minio(Server):
    def __init__(self):
        super().__init__()
        self.secret = uuid.uuid4().hex
        self.environment = {
            "AWS_ACCESS_KEY_ID": "nangdok",
            "AWS_SECRET_ACCESS_KEY": self.secret,
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def start(self):
        settings = {
            "MINIO_ROOT_USER": "nangdok",
            "MINIO_ROOT_PASSWORD": self.secret,
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
        }
        command = "minio", "server", "--quiet", "--certs-dir", "certs", "--address", f"127.0.0.1:{self.port}", "data"
        self.spawn(*command, env=os.environ | settings)

    def limited_to(self, bucket, *prefixes):
        """The environment of temporary credentials that can list, read and write under these prefixes alone."""
        import botocore.session

        patterns = [f"{prefix}/*" for prefix in prefixes]
        listing = {"Action": ["s3:ListBucket"], "Resource": [f"arn:aws:s3:::{bucket}"]}
        objects = {
            "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"],
            "Resource": [f"arn:aws:s3:::{bucket}/{pattern}" for pattern in patterns],
        }
        statements = [listing | {"Condition": {"StringLike": {"s3:prefix": patterns}}}, objects]
        policy = {"Version": "2012-10-17", "Statement": [each | {"Effect": "Allow"} for each in statements]}
        sts = botocore.session.Session().create_client(
            "sts",
            region_name=self.environment["AWS_DEFAULT_REGION"],
            endpoint_url=self.environment["AWS_ENDPOINT_URL"],
            aws_access_key_id="nangdok",
            aws_secret_access_key=self.secret,
        )
        role = {"RoleArn": "arn:minio:iam:::role/unused", "RoleSessionName": "test"}
        given = sts.assume_role(**role, Policy=json.dumps(policy))["Credentials"]
        return {
            "AWS_ACCESS_KEY_ID": given["AccessKeyId"],
            "AWS_SECRET_ACCESS_KEY": given["SecretAccessKey"],
            "AWS_SESSION_TOKEN": given["SessionToken"],
        }


class Web(ThreadingHTTPServer):
    """Answers each path with its entry in `pages`: (status, headers, body), or a function that gives them."""

    class Request(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.server.asked.append(copy(self))
            page = self.server.pages[self.path]
            status, headers, body = page(self) if callable(page) else page
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    def __init__(self, port=0, pages=None):
        super().__init__(("127.0.0.1", port), self.Request)
        self.pages, self.asked, self.url = pages or {}, [], f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class LastingWeb(Web):
    """Keeps each connection open until it stops. A page must give its `Content-Length`."""

    class Request(Web.Request):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

    def __init__(self, *arguments):
        self.sockets = []
        super().__init__(*arguments)

    def process_request(self, request, client_address):
        self.sockets.append(request)
        super().process_request(request, client_address)

    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), ConnectionError):  # as when a client is killed
            super().handle_error(*arguments)

    def __exit__(self, *_):
        super().__exit__()
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
