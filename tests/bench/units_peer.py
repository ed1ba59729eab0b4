"""Times PCD in PyTorch on one thread with categorical and Gaussian units, as kernels_bench does."""

import json
import timeit

import torch

HIDDEN, ROWS, RATE, SITES, LETTERS, REALS = 500, 100, 0.001, 40, 21, 784


class Machine:
    def __init__(self, visible):
        self.weights = 0.017 * (2 * torch.rand(visible, HIDDEN) - 1)
        self.hidden_bias, self.visible_bias = torch.zeros(HIDDEN), torch.zeros(visible)
        self.data = self.draw(torch.zeros(10 * ROWS, visible))
        self.chains = self.data[:ROWS]
        self.shares = torch.tensor([RATE / ROWS, -RATE / ROWS]).repeat_interleave(ROWS)

    def scaled(self, visible):
        return visible

    def means(self, scaled):
        return torch.addmm(self.hidden_bias, scaled, self.weights).sigmoid_()

    def update(self):
        means = self.means(self.scaled(self.chains))
        hidden = torch.rand_like(means).lt_(means)
        self.chains = self.draw(torch.addmm(self.visible_bias, hidden, self.weights.T))
        both = self.scaled(torch.cat([self.data[torch.randint(10 * ROWS, (ROWS,))], self.chains]))
        means = self.means(both).mul_(self.shares[:, None])
        self.weights.addmm_(both.T, means)
        self.hidden_bias += means.sum(0)
        self.visible_bias += self.shares @ both


class Categorical(Machine):
    def draw(self, field):
        reached = field.view(-1, SITES, LETTERS).softmax(2).cumsum_(2)
        chosen = (reached[:, :, :-1] < torch.rand(len(field), SITES, 1)).sum(2, keepdim=True)
        return torch.zeros_like(reached).scatter_(2, chosen, 1.0).view_as(field)


class Gaussian(Machine):
    """Its variances stay as they are, which spares it work that Tempera does."""

    sds = torch.ones(REALS)

    def scaled(self, visible):
        return visible / self.sds**2

    def draw(self, field):
        return field.addcmul_(torch.randn_like(field), self.sds)


def per_second(machine):
    return 30 / min(timeit.repeat(machine.update, number=30, repeat=5))


torch.set_num_threads(1)
print(json.dumps({"torch": {
    "categorical_updates_per_s": per_second(Categorical(SITES * LETTERS)),
    "gaussian_updates_per_s": per_second(Gaussian(REALS)),
}}))
