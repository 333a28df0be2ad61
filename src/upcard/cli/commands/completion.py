"""Tab completion."""

from typing import Literal

from upcard.cli import build


def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print the script that makes a shell complete commands and options.

    ```
    eval "$(upcard completion bash)"
    ```
    """
    print(build().generate_completion(shell=shell))
