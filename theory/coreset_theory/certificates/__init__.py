"""Certificates of ℓ1 audits: the file format, and a checker that shares no code with the audit."""

from coreset_theory.certificates.certificate import Certificate, WrongCertificate
from coreset_theory.certificates.checker import Confirmation, confirm, confirm_coreset
from coreset_theory.certificates.decoding import MAX_BYTES, limit_bytes, loads
from coreset_theory.certificates.encoding import dumps

__all__ = [
    "MAX_BYTES",
    "Certificate",
    "Confirmation",
    "WrongCertificate",
    "confirm",
    "confirm_coreset",
    "dumps",
    "limit_bytes",
    "loads",
]
