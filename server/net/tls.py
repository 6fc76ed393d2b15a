"""The certificate a server presents."""

import ssl
from pathlib import Path
from typing import NamedTuple

from server.accounts.identity import Identity, key_hash_of
from server.config import ServerSection
from server.errors import CannotStart
from server.runtime.data_folder import write_private


class Tls(NamedTuple):
    context: ssl.SSLContext
    key_hash: str


def load_tls(config: ServerSection, identity: Identity, folder: Path) -> Tls:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    if not config.certificate:
        if config.private_key:
            raise CannotStart("server.private_key is set, but server.certificate is not")
        # OpenSSL reads keys only from files.
        own = folder / "identity.pem"
        write_private(own, identity.pem)
        context.load_cert_chain(own)
        return Tls(context, identity.key_hash)

    try:
        key_hash = key_hash_of(Path(config.certificate).read_bytes())
        Path(config.private_key or config.certificate).open("rb").close()
        context.load_cert_chain(config.certificate, config.private_key or None, password="")
    except ssl.SSLError as error:
        key_file = config.private_key or config.certificate
        raise CannotStart(
            f"{key_file} does not hold the certificate's PEM key, without a passphrase"
        ) from error
    except OSError as error:
        raise CannotStart(f"{error.filename} can't be opened: {error.strerror}") from error
    except ValueError as error:
        raise CannotStart(f"{config.certificate} is not a PEM certificate") from error
    return Tls(context, key_hash)
