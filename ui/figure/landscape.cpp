#include "figure/landscape.h"

#include <algorithm>
#include <cmath>

namespace tempera {
namespace {

// The four places around a point, with their Catmull-Rom weights.
struct Stencil {
    std::array<int, 4> places{};
    std::array<float, 4> weights{};
};

Stencil stencilAt(double position, int side) {
    const int below = static_cast<int>(std::floor(position));
    const auto t = static_cast<float>(position - below);
    Stencil stencil{.weights = {t * (-1 + t * (2 - t)) / 2, (2 + t * t * (3 * t - 5)) / 2,
                                t * (1 + t * (4 - 3 * t)) / 2, t * t * (t - 1) / 2}};
    // Mirrored at the edges, so that a peak there has its top on its own place.
    for (int k = 0; k < 4; ++k)
        stencil.places[k] = std::max(0, side - 1 - std::abs(side - 1 - std::abs(below - 1 + k)));
    return stencil;
}

// Row by row from the top.
std::vector<float> surfaceOf(const Field& field, int pixels) {
    const int side = field.side;
    const auto stencilOf = [&](const Axis& axis, int pixel) {
        const double share = (pixel + 0.5) / pixels;
        return stencilAt(field.ground ? share * (side - 1) : std::lerp(axis.low, axis.high, share),
                         side);
    };
    std::vector<float> logs(field.probabilities.size());
    std::ranges::transform(field.probabilities, logs.begin(), [&](double probability) {
        return static_cast<float>(
            std::fmax(std::log10(probability), field.scale.low - (field.ground ? 6 : 2)));
    });
    std::vector<float> rows(std::size_t{1} * side * pixels);
    for (int x = 0; x < pixels; ++x) {
        const Stencil across = stencilOf(field.x, x);
        for (int row = 0; row < side; ++row) {
            for (int k = 0; k < 4; ++k)
                rows[row * pixels + x] += across.weights[k] * logs[row * side + across.places[k]];
        }
    }
    std::vector<float> surface(std::size_t{1} * pixels * pixels);
    for (int y = 0; y < pixels; ++y) {
        const Stencil up = stencilOf(field.y, pixels - 1 - y);
        for (int k = 0; k < 4; ++k) {
            for (int x = 0; x < pixels; ++x)
                surface[y * pixels + x] += up.weights[k] * rows[up.places[k] * pixels + x];
        }
    }
    return surface;
}

QImage shadedLandscape(const Field& field, const Style& style, int pixels) {
    const bool isMist = field.scale.map == ColourScale::Mist;
    const float spacing = isMist ? 0.6F : 1;
    const QColor contour = isMist ? style.muted : QColor(Qt::white);
    const double strength = style.isDark && !isMist ? 0.25 : 0.55;
    const std::vector<float> surface = surfaceOf(field, pixels);
    const ColourMap shade(field.scale, style);
    const float halfWidth = std::max(0.9F, static_cast<float>(pixels) / 380);
    QImage image(pixels, pixels, QImage::Format_RGB32);
    for (int y = 0; y < pixels; ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < pixels; ++x) {
            const int here = y * pixels + x;
            const float height = surface[here];
            line[x] = shade(height);
            const float dx = surface[x > 0 ? here - 1 : here + 1] - height;
            const float dy = surface[y > 0 ? here - pixels : here + pixels] - height;
            const float level = spacing * std::nearbyint(height / spacing);
            const float reach = halfWidth * std::sqrt(dx * dx + dy * dy);
            if (std::abs(height - level) >= reach || level < field.scale.low ||
                (isMist && level >= 0))
                continue;
            line[x] =
                blend(QColor(line[x]), contour, strength * (1 - std::abs(height - level) / reach))
                    .rgb();
        }
    }
    return image;
}

}  // namespace

// Walkers move far more often than the ground under them, which arms often share.
QImage landscapeImage(const Field& field, const Style& style, int pixels) {
    thread_local std::tuple<std::vector<double>, Axis, Axis, ColourScale, Style, int> drawn;
    thread_local QImage image;
    const auto wanted = std::tie(field.probabilities, field.x, field.y, field.scale, style, pixels);
    if (drawn != wanted) image = shadedLandscape(field, style, pixels);
    drawn = wanted;
    return image;
}

}  // namespace tempera
