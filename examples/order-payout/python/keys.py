import json
import secrets
from pathlib import Path

from sideflow.sdk import Signer, read_key_file
from sideflow.v1.host_pb2 import SignCallback


def load_signer(folder: Path, name: str) -> Signer:
    """Signs with FOLDER/NAME.skey. If there is no such file it makes one, as `cardano-cli address key-gen` would."""
    path = folder / f"{name}.skey"
    if not path.exists():
        key = {"type": "PaymentSigningKeyShelley_ed25519", "cborHex": f"5820{secrets.token_hex(32)}"}
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(json.dumps({**key, "description": "Payment Signing Key"}))

    # The place for your own rules: return False, and nothing is signed.
    async def approve(request: SignCallback) -> bool:
        print(f"The {name} key signs step {request.step_id}: {request.tx_hash}", flush=True)
        return True

    return Signer(network="testnet", keys={"payment": read_key_file(path)}, approve=approve)
