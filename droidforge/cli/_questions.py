"""What `serve --ask` asks in the terminal."""


def confirm(question: str) -> bool:
    """Ask until the answer is yes or no. Enter alone, or having nobody to ask, means no."""
    while True:
        try:
            answer = input(f"{question} Type y or n, then press Enter: ").strip().lower()
        except EOFError:
            print()
            return False
        if answer in ("y", "yes", "n", "no", ""):
            return answer.startswith("y")
