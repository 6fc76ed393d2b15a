"""A server is its key pair. It is kept in the store, so that backups carry it."""

import hashlib
import json
from dataclasses import asdict, dataclass, field

SETTING = "identity"


@dataclass(frozen=True)
class Identity:
    """`pem` is the private key followed by its self-signed certificate."""

    key_hash: str
    pem: str = field(repr=False)

    @classmethod
    def from_setting(cls, value: str) -> "Identity":
        return cls(**json.loads(value))

    def to_setting(self) -> str:
        return json.dumps(asdict(self))


def new_identity() -> Identity:
    # Imported here, since only a server's first start needs them.
    from datetime import datetime

    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Parlour")])
    # Clients trust the key, not the dates; and an offline host's clock can be years out.
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1),
        not_valid_after=datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = certificate.public_bytes(pem)
    return Identity(key_hash_of(public), (private + public).decode())


def key_hash_of(certificate_pem: bytes) -> str:
    """Raises `ValueError` if there is no certificate in it."""
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = x509.load_pem_x509_certificate(certificate_pem).public_key()
    return hashlib.sha256(
        key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    ).hexdigest()
