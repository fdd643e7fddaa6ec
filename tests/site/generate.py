"""`make pins`: write what the pages show in a clone and on a code host."""

from docs.tictacspec_site import plain

if __name__ == "__main__":
    files = plain.files()
    plain.PICTURES.mkdir(exist_ok=True)
    for unused in {*plain.PICTURES.iterdir()} - {*files}:
        unused.unlink()
    for path, text in files.items():
        path.write_text(text, "utf-8", newline="\n")
