from tests.transcripts import BATTLES, COMPUTER, WRITTEN_ON, path_of, transcript

for battle in BATTLES:
    path_of(battle).write_bytes(transcript(battle).encode())
WRITTEN_ON.write_text(COMPUTER)
