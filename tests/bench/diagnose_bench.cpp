// Diagnoses the raw doubles on standard input, and prints the seconds taken and then the figures.
#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "mcmc/diagnostics/convergence.h"

int main() {
    using namespace tempera;
    std::vector<Draws> variables(10, Draws(4, std::vector<double>(100'000)));
    for (Draws& draws : variables) {
        for (std::vector<double>& chain : draws) {
            if (std::fread(chain.data(), sizeof(double), chain.size(), stdin) < chain.size())
                return 2;
        }
    }
    std::string figures;
    const auto start = std::chrono::steady_clock::now();
    for (const Draws& draws : variables) {
        const Diagnosis found = diagnose(draws);
        figures += fmt::format("{}\n{}\n{}\n{}\n", found.rhat, found.essBulk, found.essTail,
                               found.mcseMean);
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print("{}\n{}", taken.count(), figures);
}
