"""Real signatures and encryption in CPython, from the library that also gives the relay."""

import json

import nostr_sdk as sdk

from courtside.live.relays import Event


class RealKeys:
    def public(self, secret):
        return sdk.Keys.parse(secret).public_key().to_hex()

    def sign(self, secret, kind, at, tags, content):
        event = sdk.EventBuilder(sdk.Kind(kind), content).tags([sdk.Tag.parse(tag) for tag in tags])
        signed = event.custom_created_at(sdk.Timestamp.from_secs(at)).finalize(sdk.Keys.parse(secret))
        return Event(**json.loads(signed.as_json()))

    def verify(self, event):
        try:
            return sdk.Event.from_json(json.dumps(event._asdict())).verify()
        except sdk.NostrSdkError:
            return False

    def encrypt(self, secret, public, text):
        return self._nip44(sdk.nip44_encrypt, secret, public, text, sdk.Nip44Version.V2)

    def decrypt(self, secret, public, text):
        return self._nip44(sdk.nip44_decrypt, secret, public, text)

    def _nip44(self, call, secret, public, *rest):
        try:
            return call(sdk.SecretKey.parse(secret), sdk.PublicKey.parse(public), *rest)
        except sdk.NostrSdkError:
            return None
