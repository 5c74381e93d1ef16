return pkg.read("data/words.txt") or "none"
