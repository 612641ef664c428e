"""Points at the input's tokens, so that a project's own words can be written."""

from torch import Tensor, nn

from hierarchynet.config import ModelConfig


class CopyHead(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.query = nn.Linear(config.width, config.width)
        self.switch = nn.Linear(config.width, 1)

    def forward(self, states: Tensor, text: Tensor, bias: Tensor | None) -> tuple[Tensor, Tensor]:
        """Returns the chance of generating a piece, and that of copying each token instead."""
        scores = (self.query(states) @ text.transpose(1, 2)).float() * text.shape[-1] ** -0.5
        generate = self.switch(states).float().sigmoid()
        return generate, (1 - generate) * (scores if bias is None else scores + bias).softmax(-1)
