#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/recorders/film.h"
#include "kinds/rbm/recorders/pictures.h"
#include "panels/common/arm_view.h"
#include "panels/rbm/pictures.h"
#include "panels/rbm/rbm_view.h"

namespace tempera {
namespace {

enum class SampleLayout : std::uint8_t { Auto, Grid, Film };
const Key<SampleLayout> kSampleLayoutOption(
    choiceOption("layout", "Layout", {{"auto", "Automatic"}, {"grid", "Grid"}, {"film", "Film"}},
                 "All chains now, or a few over time. By default, a film "
                 "where there are fewer than ten chains."));

const Key<bool> kExamplesOption({.key = "examples",
                                 .label = "Examples",
                                 .fallback = true,
                                 .help = "Whether a row of training examples comes first."});

constexpr int kWantedPictures = 48;
constexpr int kWantedInStrip = 12;

void numberPictures(Mosaic& mosaic, const char* noun) {
    for (std::size_t index = 0; index < mosaic.names.size(); ++index) {
        mosaic.names[index] = noun + QString::number(index + 1);
    }
}

Block gridBlock(const Scene& scene, int index, const Settings& view,
                const FrameView<std::uint8_t>& samples) {
    Mosaic mosaic = pictureMosaic(scene.arms()[index], samples, view[kPixelsOption]);
    mosaic.wanted = std::min(kWantedPictures, samples.extent(0));
    numberPictures(mosaic, "chain ");
    const char* layout = mosaic.isTable() ? "a row for each chain" : "a picture for each chain";
    return armBlock(scene, index, joinedRemarks({layout, frameRemark(scene, index, samples.step)}),
                    std::move(mosaic));
}

std::optional<Block> filmBlock(const Scene& scene, int index, const Settings& view) {
    const ArmRecording& arm = scene.arms()[index];
    const auto film = arm.frameAt(frames::kFilm, scene.cursor);
    if (!film || film->extent(0) == 0) return std::nullopt;
    const Settings settings = settingsAt(arm, film->step);
    const Step spacing = filmSpacing(settings);

    Mosaic mosaic = pictureMosaic(arm, *film, view[kPixelsOption]);
    mosaic.flow = Mosaic::Film;
    mosaic.strips = film->extent(1);
    mosaic.wanted = mosaic.strips > 1 ? kWantedInStrip : kWantedPictures;
    const int pictures = film->extent(0);
    for (int picture = 0; picture < pictures; ++picture) {
        const Step step = (film->step / spacing - (pictures - 1 - picture)) * spacing;
        for (int chain = 0; chain < mosaic.strips; ++chain) {
            mosaic.names[picture * mosaic.strips + chain] =
                qText("chain " + std::to_string(chain + 1) + ", " + stepInWords(settings, step));
        }
    }
    const char* strips = mosaic.isTable() ? "a band for each chain" : "a row for each chain";
    const QString layout = mosaic.strips > 1 ? strips : "one chain over time";
    const QString apart =
        qCounted(spacing * sweepsPerStep(settings), methodTypeOf(settings).sweepNoun);
    return armBlock(
        scene, index,
        joinedRemarks({layout + ", " + apart + " apart", frameRemark(scene, index, film->step)}),
        std::move(mosaic));
}

std::optional<Block> examplesBlock(const ArmRecording& arm, const Settings& view) {
    const auto examples = arm.frameAt(frames::kExamples, 0);
    if (!examples) return std::nullopt;
    Mosaic mosaic = pictureMosaic(arm, *examples, view[kPixelsOption]);
    mosaic.flow = Mosaic::OneRow;
    mosaic.wanted = std::min(8, examples->extent(0));
    numberPictures(mosaic, "example ");
    return Block{"Training examples", {Ink::Text}, qText(arm.data.name), std::move(mosaic)};
}

Figure drawPictures(const Scene& scene, const Settings& view, SampleLayout layout) {
    constexpr int kFewChains = 10;
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const auto samples = scene.arms()[index].frameAt(frames::kSamples, scene.cursor);
        if (!samples) continue;
        const bool asFilm = layout == SampleLayout::Film ||
                            (layout == SampleLayout::Auto && samples->extent(0) < kFewChains);
        std::optional<Block> film = asFilm ? filmBlock(scene, index, view) : std::nullopt;
        figure.blocks.push_back(film ? *std::move(film) : gridBlock(scene, index, view, *samples));
    }
    if (figure.blocks.empty()) return nothingYet();

    if (isSampling(scene) && layout != SampleLayout::Film) figure.title = "Samples";
    if (std::optional<Block> examples = examplesBlock(scene.arms()[scene.arm], view);
        examples && view[kExamplesOption])
        figure.blocks.insert(figure.blocks.begin(), *std::move(examples));
    return figure;
}

Figure drawExamples(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto earlier = std::span(scene.arms()).first(index);
        if (std::ranges::count(earlier, arm.data, &ArmRecording::data) > 0) continue;
        if (std::optional<Block> block = examplesBlock(arm, {{kPixelsOption, Pixels::States}})) {
            std::get<Mosaic>(block->content).flow = Mosaic::Rows;
            std::get<Mosaic>(block->content).wanted = std::min<int>(10, arm.data.trainingExamples);
            figure.blocks.push_back(
                armBlock(scene, index, block->remark, std::move(block->content)));
        }
    }
    return figure.blocks.empty() ? nothingToShow("There is no data.") : figure;
}

}  // namespace

Panel samplesPanel() {
    return {.name = "samples",
            .title = "Negative samples",
            .help = "What each sampler takes the model to believe. It should vary like the data.",
            .options = {kPixelsOption, kSampleLayoutOption, kExamplesOption},
            .draw =
                [](const Scene& scene, const Settings& view) {
                    return drawPictures(scene, view, view[kSampleLayoutOption]);
                },
            .showsFilm = true};
}

Panel filmPanel() {
    return {
        .name = "film",
        .title = "Film strips",
        .help = "Chains over time, the newest picture last. Repeats mean slow mixing.",
        .options = {kPixelsOption, kExamplesOption},
        .draw = [](const Scene& scene,
                   const Settings& view) { return drawPictures(scene, view, SampleLayout::Film); },
        .showsFilm = true};
}

Panel examplesPanel() {
    return {.name = "examples",
            .title = "The data",
            .help = "The first training examples of each data set in the experiment.",
            .draw = drawExamples};
}

}  // namespace tempera
