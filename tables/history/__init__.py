"""Sessions, replays, proofs and downloads. They read settled rounds only."""
