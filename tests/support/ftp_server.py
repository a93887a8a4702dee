"""pyftpdlib on loopback, as a process of its own: FOLDER PORT OPTIONS, the last in JSON."""

import json
import sys

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler
from pyftpdlib.servers import FTPServer

folder, port, options = sys.argv[1], int(sys.argv[2]), json.loads(sys.argv[3])
Base = TLS_FTPHandler if "certfile" in options else FTPHandler


class Handler(Base):
    authorizer = DummyAuthorizer()
    auth_failed_timeout = 0

    def ftp_RETR(self, file):
        if "locked" in file:
            return self.respond(f"550 Locked against {self.password}")
        return super().ftp_RETR(file)


Handler.authorizer.add_user("courier", "p@ss/w0rd", folder)
lacking = options.pop("lacking", ())
Handler.proto_cmds = {name: rule for name, rule in Base.proto_cmds.items() if name not in lacking}
for name, value in options.items():
    setattr(Handler, name, value)
server = FTPServer(("127.0.0.1", port), Handler)
print("ready", flush=True)
server.serve_forever()
