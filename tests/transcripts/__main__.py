from tests.transcripts import BATTLES, path_of, transcript

for battle in BATTLES:
    path_of(battle).write_bytes(transcript(battle).encode())
