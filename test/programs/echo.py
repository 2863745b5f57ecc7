"""Both ends of the exchange that "openssl s_server -rev" serves, in Python's ssl module.

usage: echo.py client|server PORT    (beside server.crt and server.key)
"""

import contextlib
import socket
import ssl
import sys


def client(address: tuple[str, int]) -> None:
    context = ssl.create_default_context(cafile="server.crt")
    with context.wrap_socket(socket.create_connection(address), server_hostname=address[0]) as tls:
        tls.sendall(b"ping\n")
        print(tls.makefile().readline(), end="")


def server(address: tuple[str, int]) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("server.crt", "server.key")
    listener = socket.create_server(address)
    while True:
        # The test's first connection only asks whether we are listening.
        with contextlib.suppress(OSError):
            with context.wrap_socket(listener.accept()[0], server_side=True) as tls:
                tls.sendall(tls.recv(1024).split()[0][::-1] + b"\n")
                tls.unwrap()


if __name__ == "__main__":
    role = {"client": client, "server": server}[sys.argv[1]]
    role(("127.0.0.1", int(sys.argv[2])))
