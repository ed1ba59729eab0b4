#include <cmath>

#include "kinds/rbm/uses/clamped_chains.h"
#include "kinds/rbm/uses/row_task.h"
#include "kinds/rbm/uses/use_settings.h"
#include "numeric/kernels.h"
#include "settings/seed.h"

// The tasks that write each row again. In a stack they use the lowest layer.
namespace tempera {
namespace {

std::vector<Decoder::Column> mendedColumns(const RowTask::Context& context, Answer answer) {
    if (!context.below().empty())
        context.result.warnings.emplace_back(
            "only the lowest layer of a stack fills in and denoises");
    if (context.encoding.hasCuts())
        context.result.warnings.emplace_back(
            "columns that were cut into bits are written as those bits");
    if (!context.encoding.measures.empty()) context.result.note += kAboutGaussianValues;
    return Decoder(context.encoding).columnsToWrite(answer == Answer::Mean);
}

// A category's probabilities are left as they are, since it is decoded to the likeliest.
void roundBits(const VisibleLayer& layer, std::span<float> levels) {
    for (float& level : levels.first(layer.layout().binaryOf(layer.width())))
        level = level > 0.5F ? 1 : 0;
}

StreamKey keyOfBlock(const RowTask::Context& context, const RowBlock& block) {
    return {context.settings[kSeed], Purpose::Applying, 0, static_cast<std::uint64_t>(block.first)};
}

// A best guess rests on several chains, as one may stay in one mode.
Matrix filledLevels(const RowTask::Context& context, const Matrix& levels, StreamKey key,
                    Answer answer) {
    constexpr int kChainsForMean = 4;
    const int sweeps = context.settings[kApplySweeps];
    const int copies = answer == Answer::Draw ? 1 : kChainsForMean;
    Matrix repeated(copies * levels.rows(), levels.columns());
    for (int row = 0; row < repeated.rows(); ++row)
        std::ranges::copy(levels.row(row / copies), repeated.row(row).begin());
    constexpr int kMostUnitsTempered = 100;
    const int replicas =
        context.settings.find(kApplyReplicas)
            .value_or(levels.columns() <= kMostUnitsTempered ? ClampedChains::kUsualReplicas : 1);
    ClampedChains chains(context.bottom(), repeated, key, replicas);
    chains.cool(sweeps / 4, context.pool);
    Matrix means(levels.rows(), levels.columns());
    const int averaged = sweeps - sweeps / 2;
    const float share = 1 / static_cast<float>(copies * averaged);
    for (int sweep = sweeps / 4; sweep < sweeps; ++sweep) {
        chains.sweep(context.pool);
        if (answer == Answer::Draw || sweep < sweeps / 2) continue;
        const Matrix now = chains.means();
        for (int row = 0; row < now.rows(); ++row)
            kernels::addScaled(share, now.row(row), means.row(row / copies));
    }
    return answer == Answer::Draw ? levelsOf({chains.states()}, levels.allRows()) : means;
}

}  // namespace

RowTask fillTask(const RowTask::Context& context) {
    const Answer answer =
        context.settings[kAnswer] == Answer::Usual ? Answer::Draw : context.settings[kAnswer];
    context.result.note =
        answer == Answer::Draw
            ? "Each blank is one draw given the rest of its row; apply.answer = likeliest gives "
              "the best guess."
            : "Each blank is filled from its distribution given the rest of its row.";
    context.result.numbers.push_back({"blanks", "Blanks filled in", 0, true});
    const std::vector<Decoder::Column> columns = mendedColumns(context, answer);
    return {columns, [context, columns, answer](const RowBlock& block) {
                const auto isBlank = [](float value) { return std::isnan(value); };
                Matrix levels = levelsAsLearned(context, block);
                std::vector<int> rows;
                for (int row = 0; row < levels.rows(); ++row) {
                    const auto blanks = std::ranges::count_if(block.values.row(row), isBlank);
                    context.result.numbers.back().value += static_cast<double>(blanks);
                    if (blanks > 0) rows.push_back(row);
                }
                Matrix some(static_cast<int>(rows.size()), levels.columns());
                for (int place = 0; const int row : rows)
                    std::ranges::copy(levels.row(row), some.row(place++).begin());
                if (!rows.empty())
                    some = filledLevels(context, some, keyOfBlock(context, block), answer);
                for (int place = 0; const int row : rows) {
                    std::ranges::copy(some.row(place++), levels.row(row).begin());
                    if (answer != Answer::Mean)
                        roundBits(context.bottom().layer(), levels.row(row));
                }

                Matrix values(levels.rows(), static_cast<int>(columns.size()));
                for (int row = 0; row < values.rows(); ++row) {
                    std::ranges::transform(
                        columns, values.row(row).begin(), [&](const Decoder::Column& column) {
                            const float given = block.values(row, column.feature);
                            const bool stays =
                                !isBlank(given) && !column.isCut && column.words.empty();
                            return stays ? given : Decoder::valueOf(column, levels.row(row));
                        });
                }
                return values;
            }};
}

RowTask denoiseTask(const RowTask::Context& context) {
    const Answer answer =
        context.settings[kAnswer] == Answer::Usual ? Answer::Likeliest : context.settings[kAnswer];
    context.result.note = "Each row is made again from the hidden units that it turns on.";
    const std::vector<Decoder::Column> columns = mendedColumns(context, answer);
    return {columns, [context, columns, answer](const RowBlock& block) {
                constexpr int kDraws = 16;
                const Rbm& model = context.bottom();
                const Matrix chances = hiddenMeans(model, levelsAsLearned(context, block));
                const Range rows = chances.allRows();
                QuickRandom random(keyOfBlock(context, block));
                UnitMatrix hidden(rows.size(), model.hidden());
                Matrix levels(rows.size(), model.visible());
                for (int draw = 0; draw < (answer == Answer::Draw ? 1 : kDraws); ++draw) {
                    for (int cell = 0; cell < rows.size() * model.hidden(); ++cell) {
                        const auto [row, unit] = std::div(cell, model.hidden());
                        hidden.set(row, unit, random.chance(chances(row, unit)));
                    }
                    const DrawnUnits drawn =
                        descend({&model, 1}, hidden, {random.bits(), Purpose::Applying});
                    kernels::combine(1, levels, 1.F / kDraws, drawn.means, levels, rows);
                    if (answer == Answer::Draw) levels = levelsOf({drawn.states}, rows);
                }
                Matrix values(rows.size(), static_cast<int>(columns.size()));
                for (int row = 0; row < values.rows(); ++row) {
                    if (answer != Answer::Mean) roundBits(model.layer(), levels.row(row));
                    std::ranges::transform(columns, values.row(row).begin(),
                                           [&](const Decoder::Column& column) {
                                               return Decoder::valueOf(column, levels.row(row));
                                           });
                }
                return values;
            }};
}

}  // namespace tempera
