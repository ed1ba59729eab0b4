
#include <numeric>

#include "figure/scale.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/truth/features.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/rbm/pictures.h"
#include "panels/rbm/rbm_view.h"

namespace tempera {
namespace {

Field againstData(double low) {
    const double margin = 0.04 * (1 - low);
    return {.x = {"In the data", low - margin, 1 + margin},
            .y = {"In the model's samples", low - margin, 1 + margin},
            .diagonal = true};
}

QString samplesCounted(const ArmRecording& arm) {
    const FeatureSampling plan(visibleLayerOf(arm.data), arm.settings[kHidden]);
    const std::int64_t samples = std::int64_t{plan.chains} * plan.drawsEach;
    QString words =
        "From " + qCounted(samples, plan.exact ? "exact sample" : "sample") + " of the model";
    if (!plan.exact)
        words += ", by " + qCounted(plan.chains, plan.replicas > 1 ? "ladder" : "Gibbs chain") +
                 " cooled from noise";
    return words;
}

QString samplesInWords(const ArmRecording& arm) {
    QString words = samplesCounted(arm);
    if (arm.data.shape.pixels() > FeatureComparison::kMostPaired) {
        words += "; pairs of the " + qCounted(FeatureComparison::kMostPaired, "feature") +
                 " that vary most";
    }
    if (arm.data.units.reals() > 0)
        words += "; a real value is on while it is above the data's mean";
    return words + '.';
}

void writeWorstNames(Spots& spots) {
    constexpr std::size_t kMostNames = 4;
    spots.written.resize(spots.points.size());
    std::iota(spots.written.begin(), spots.written.end(), 0);
    std::ranges::sort(spots.written, {}, [&](int index) {
        return std::pair(-std::abs(spots.points[index].y() - spots.points[index].x()), index);
    });
    spots.written.resize(std::min(kMostNames, spots.written.size()));
}

void addFeatures(const Scene& scene, int index, Field& means, Field& correlations) {
    const ArmRecording& arm = scene.arms()[index];
    const std::vector<QString> names = featureNames(arm);
    const auto nameOf = [&](auto feature) {
        const auto column = static_cast<int>(feature);
        return names.empty() ? "feature " + QString::number(column + 1) : names[column];
    };
    const auto addSpots = [&](Field& field, int count) -> Spots& {
        field.spots.push_back(
            {qText(arm.name), {Ink::Arm, index}, count > 150 ? Spots::Dust : Spots::Dots});
        return field.spots.back();
    };
    const auto each = *arm.frameAt(frames::kFeatureMeans, scene.cursor);
    Spots& ofMeans = addSpots(means, each.extent(1));
    for (int feature = 0; feature < each.extent(1); ++feature) {
        ofMeans.points.emplace_back(each.row(0)[feature], each.row(1)[feature]);
        ofMeans.names.push_back(nameOf(feature));
    }
    if (index == scene.arm && !names.empty()) writeWorstNames(ofMeans);
    const auto pairs = arm.frameAt(frames::kFeaturePairs, scene.cursor);
    if (!pairs) return;
    Spots& ofPairs = addSpots(correlations, pairs->extent(0));
    for (int pair = 0; pair < pairs->extent(0); ++pair) {
        const auto row = pairs->row(pair);
        if (std::isnan(row[2]) || std::isnan(row[3])) continue;
        ofPairs.points.emplace_back(row[2], row[3]);
        ofPairs.names.push_back(nameOf(row[0]) + " and " + nameOf(row[1]));
    }
}

Figure noFeatures(const Scene& scene) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    if (arm.data.isPlaceholder()) return nothingToShow("There is no data to compare with.");
    return TruthOptions(arm.settings, arm.data).features
               ? nothingYet()
               : nothingToShow("Set measure.features = \"always\" and restart to see this.");
}

Figure drawComponents(const Scene& scene, const Settings& /*view*/) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    const auto data = arm.frameAt(frames::kDataComponents, scene.cursor);
    const auto samples = arm.frameAt(frames::kSampleComponents, scene.cursor);
    if (!data || !samples) return noFeatures(scene);
    Field field{.x = {"First principal component"}, .y = {"Second component"}};
    Figure figure{.note = samplesCounted(arm) + '.'};
    Extent across;
    Extent up;
    const auto add = [&](const QString& name, Ink ink, const FrameView<float>& places) {
        Spots& spots = field.spots.emplace_back(
            Spots{name, ink, places.extent(0) > 200 ? Spots::Dust : Spots::Dots});
        for (int row = 0; row < places.extent(0); ++row) {
            spots.points.emplace_back(places.row(row)[0], places.row(row)[1]);
            across.include(spots.points.back().x());
            up.include(spots.points.back().y());
        }
        figure.legend.push_back({name, ink, LegendEntry::Dot});
    };
    add(arm.data.below.layers > 0 ? "Hidden states of the data" : "Data", {Ink::Muted}, *data);
    add(scene.armCount() > 1 ? "Samples of " + qText(arm.name) : "Samples", {Ink::Arm, scene.arm},
        *samples);
    enclose(field.x, across.least, across.most);
    enclose(field.y, up.least, up.most);
    figure.blocks = {{.content = std::move(field)}};
    return figure;
}

Figure drawFeatures(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    Field means = againstData(0);
    Field correlations = againstData(-1);
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto frame = arm.frameAt(frames::kFeatureMeans, scene.cursor);
        if (!frame) continue;
        addFeatures(scene, index, means, correlations);
        if (scene.armCount() > 1)
            figure.legend.push_back({qText(arm.name), {Ink::Arm, index}, LegendEntry::Dot});
        if (index != scene.arm && !figure.note.isEmpty()) continue;
        figure.note =
            joinedRemarks({samplesInWords(arm),
                           isSampling(scene) ? QString() : frameRemark(scene, index, frame->step)});
    }
    if (means.spots.empty()) return noFeatures(scene);
    figure.blocks = {{.heading = "Means", .content = std::move(means)},
                     {.heading = "Correlations", .content = std::move(correlations)}};
    return figure;
}

}  // namespace

Panel featuresPanel() {
    return {.name = "features",
            .title = "Features against the data",
            .help = "A dot for each feature and each pair. A good model puts them on the diagonal.",
            .draw = drawFeatures};
}

Panel componentsPanel() {
    return {.name = "components",
            .title = "Principal components",
            .help =
                "The model's samples over the data, where the data varies most. A good model "
                "covers the same ground.",
            .draw = drawComponents,
            .isSquare = true};
}

}  // namespace tempera
