"""Stand-ins for speech services, which keep to their documented limits and errors, and say each text as a tone."""

import base64
import io
import json
import wave
import xml.etree.ElementTree as ET
import zlib
from urllib.parse import parse_qsl

import numpy as np

from servers import LastingWeb
from workers.voice import sound

KEY, KEY_ID = "sk-desk", "desk-client"
SYLLABLE_SECONDS = 0.15
OPENAI = "/v1/audio/speech"
CLOVA = "/tts-premium/v1/tts"
SSML = "{http://www.w3.org/2001/10/synthesis}"


def pitch_of(text):
    return 200 + zlib.crc32(text.encode()) % 800


def seconds_of(text):
    return SYLLABLE_SECONDS * sum(map(str.isalpha, text))


def tone(text, rate=24_000):
    """16-bit samples. The text decides their pitch, length and level, and there is silence at both ends."""
    level = 1000 * (1 + zlib.crc32(text.encode()) % 20)
    samples = level * np.sin(2 * np.pi * pitch_of(text) * np.arange(round(seconds_of(text) * rate)) / rate)
    return np.pad(samples, (rate // 5, rate // 3)).astype("<i2")


def wav(samples, rate=24_000):
    with wave.open(buffer := io.BytesIO(), "wb") as audio:
        audio.setparams((1, 2, rate, 0, "NONE", ""))
        audio.writeframes(samples.tobytes())
    return buffer.getvalue()


def mp3(samples, rate=24_000):
    return sound.encode(sound.Sound(samples.astype(np.float32) / 32768, rate), "mp3")


def error(status, content, **headers):
    return status, headers, json.dumps(content).encode()


class Speech(LastingWeb):
    """`said` has each text that was voiced. `faults` has answers to give first, where None is the usual one."""

    class Request(LastingWeb.Request):
        def send_response(self, status):
            self.send_response_only(status)

    def __init__(self):
        super().__init__()
        self.said, self.faults, self.connections = [], [], set()
        self.serve(OPENAI, self.openai)
        self.serve(CLOVA, self.clova)
        self.serve(f"/supertonic{OPENAI}", self.supertonic)
        self.serve("/google/v1/text:synthesize", self.google)
        self.serve("/polly/v1/speech", self.polly)
        self.serve("/azure/cognitiveservices/v1", self.azure)

    def serve(self, path, service):
        def answer(request):
            self.connections.add(request.client_address)
            fault = self.faults.pop(0) if self.faults else None
            status, headers, body = fault or service(request)
            return status, {**headers, "Content-Length": len(body)}, body

        self.pages[path] = answer

    def say(self, text, rate=24_000):
        self.said.append(text)
        return tone(text, rate)

    def openai(self, request):
        fields = json.loads(request.body)
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return error(401, {"error": {"message": f"Incorrect API key: {request.headers['Authorization']}"}})
        if fields["model"] not in ("tts-1", "tts-1-hd"):
            return error(404, {"error": {"code": "model_not_found"}})
        if not 0 < len(fields["input"]) <= 4096:
            return error(400, {"error": {"code": "string_too_long"}})
        data = bytearray(wav(self.say(fields["input"])))
        data[4:8] = data[40:44] = b"\xff" * 4  # It streams, so the header does not know the length.
        return 200, {}, data

    def clova(self, request):
        def refusal(status, code, message):
            return error(status, {"error": {"errorCode": code, "message": message}})

        if (request.headers["X-NCP-APIGW-API-KEY-ID"], request.headers["X-NCP-APIGW-API-KEY"]) != (KEY_ID, KEY):
            return refusal(401, "200", "Authentication Failed")
        if request.headers["Content-Type"] != "application/x-www-form-urlencoded":
            return refusal(400, "100", "Bad Request Exception")
        fields = dict(parse_qsl(request.body.decode()))
        if fields.get("speaker") not in ("nara", "njinho"):
            return refusal(400, "VS02", "Unsupported speaker.")
        if not -5 <= int(fields.get("speed", 0)) <= 10:
            return refusal(400, "VS04", "Unsupported speed.")
        if not fields.get("text"):
            return refusal(400, "VS05", "text parameter is needed.")
        if len(fields["text"]) > 2000:
            return refusal(400, "VS06", "text parameter exceeds max length.")
        return 200, {}, (wav if fields.get("format") == "wav" else mp3)(self.say(fields["text"]))

    def supertonic(self, request):
        fields = json.loads(request.body)
        if fields["model"] != "supertonic-3":
            return error(400, {"error": {"code": "unknown_model"}})
        if fields["voice"] not in [f"{sex}{number}" for sex in "MF" for number in range(1, 6)]:
            return error(400, {"error": {"code": "unknown_voice"}})
        if fields["response_format"] not in ("wav", "flac", "ogg"):
            return error(400, {"error": {"code": "unsupported_response_format"}})
        return 200, {}, wav(self.say(fields["input"], 44_100), 44_100)

    def google(self, request):
        fields = json.loads(request.body)
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return error(401, {"error": {"status": "UNAUTHENTICATED"}})
        if len(fields["input"]["text"].encode()) > 5000:
            return error(400, {"error": {"status": "INVALID_ARGUMENT", "message": "over the limit of 5000 bytes"}})
        if fields["voice"]["languageCode"] != "ko-KR":
            return error(400, {"error": {"status": "INVALID_ARGUMENT", "message": "not a Korean voice"}})
        encode = {"LINEAR16": wav, "MP3": mp3}[fields["audioConfig"]["audioEncoding"]]
        content = base64.b64encode(encode(self.say(fields["input"]["text"]))).decode()
        return 200, {"Content-Type": "application/json"}, json.dumps({"audioContent": content}).encode()

    def polly(self, request):
        def refusal(status, kind, message):
            return error(status, {"message": message}, **{"x-amzn-ErrorType": kind})

        fields = json.loads(request.body)
        if not request.headers["Authorization"].startswith(f"AWS4-HMAC-SHA256 Credential={KEY_ID}/"):
            return refusal(403, "UnrecognizedClientException", "The security token is invalid.")
        if len(fields["Text"]) > 3000:
            return refusal(400, "TextLengthExceededException", "Maximum text length has been exceeded")
        if fields["VoiceId"] != "Seoyeon" or fields["OutputFormat"] not in ("mp3", "pcm"):
            return refusal(400, "ValidationException", "1 validation error detected")
        if fields["OutputFormat"] == "pcm":
            return 200, {"Content-Type": "audio/pcm"}, self.say(fields["Text"], 16_000).tobytes()
        return 200, {"Content-Type": "audio/mpeg"}, mp3(self.say(fields["Text"]))

    def azure(self, request):
        if request.headers["Ocp-Apim-Subscription-Key"] != KEY:
            return 401, {}, b""
        document = ET.fromstring(request.body)
        voices = [child.get("name") for child in document if child.tag == f"{SSML}voice"]
        is_valid = document.get("version") == "1.0" and voices == ["ko-KR-SunHiNeural"] and len(document) == 1
        if not is_valid or request.headers["X-Microsoft-OutputFormat"] != "riff-24khz-16bit-mono-pcm":
            return 400, {}, b""
        samples = self.say(" ".join("".join(document.itertext()).split()))
        return 200, {"Content-Type": "audio/x-wav"}, wav(samples[: 600 * 24_000])  # The rest is lost, with no error.


def cues_in(webvtt):
    """Each cue's identifier, start, end and text."""

    def seconds(time):
        return sum(float(part) * 60**place for place, part in enumerate(reversed(time.split(":"))))

    blocks = [block.split("\n") for block in webvtt.decode().strip().split("\n\n")[2:]]
    return [(id_, *map(seconds, times.split(" --> ")), text) for id_, times, text in blocks]
