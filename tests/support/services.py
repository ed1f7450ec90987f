"""Throwaway servers, such as PostgreSQL and Redis, on free loopback ports."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.waiting import wait_until

# The shell is the same engine without the browser's own interface, and so is quicker.
CHROMIUM = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


class MissingProgram(Exception):
    pass


def find_program(*names):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search_path = os.pathsep.join([os.environ["PATH"], *debian, "/usr/bin", "/usr/sbin"])
    for name in names:
        if path := shutil.which(name, path=search_path):
            return path
    raise MissingProgram(f"{names[0]} isn't installed")


@contextmanager
def frozen(process):
    """With its children, which are what PostgreSQL's clients talk to."""
    parent = psutil.Process(process.pid)
    parent.suspend()
    family = [parent, *parent.children()]
    try:
        for child in family[1:]:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield
    finally:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.resume()


def free_port():
    """A port that the system won't give to another process before a server has started on it.

    Hanging up first leaves it in TIME_WAIT for a minute. A server that names it still gets it.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host, port = listener.getsockname()
        with socket.create_connection((host, port)):
            listener.accept()[0].close()
    return port


class Service:
    """A server process with a folder and a port of its own. Use it in a `with` block."""

    stop_signal = signal.SIGTERM
    user = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="setwithfriends-service-"))
        self.port = free_port()
        self.process = None
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
            )
        wait_until(self.answers, f"{type(self).__name__} to start")

    def stop(self):
        if self.process:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(self.stop_signal)
            self.process.wait()


class Postgres(Service):
    # SIGTERM would wait for the clients to leave.
    stop_signal = signal.SIGINT
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None

    @property
    def url(self):
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        initdb = Path(find_program("initdb")).resolve()
        self.program = initdb.with_name("postgres")
        if self.user:
            os.chown(self.folder, pwd.getpwnam(self.user).pw_uid, -1)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        command = [initdb, "--no-sync", *options, "data"]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        address = ["-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        # Only a power cut would show a test the difference. Benchmarks do wait for the disk.
        fsync = "off" if "PYTEST_VERSION" in os.environ else "on"
        return [self.program, "-D", "data", *address, f"--fsync={fsync}"]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = find_program("redis-server", "valkey-server")
        return [program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


def new_database(server_url):
    """The address of a new, empty database on this PostgreSQL server."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def dump_database(url):
    command = [find_program("pg_dump"), "--no-owner", url]
    return subprocess.run(command, check=True, capture_output=True).stdout


def load_database(url, dump):
    command = [find_program("psql"), "--no-psqlrc", "--set=ON_ERROR_STOP=1", "-1", "--file=-", url]
    subprocess.run(command, input=dump, check=True, capture_output=True)
