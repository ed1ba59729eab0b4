#include "figure/scale.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace tempera {
namespace {

QString withTrueMinus(QString text) {
    return text.replace('-', QChar(0x2212));
}

QString withPowerOfTen(double value, int digits) {
    const auto power = static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9));
    const QString factor = withTrueMinus(QString::number(value / std::pow(10, power), 'g', digits));
    QString text = factor == "1" ? "10" : (factor == "−1" ? "−10" : factor + "×10");
    for (const QChar digit : QString::number(power))
        text += digit == '-' ? u'⁻' : QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    return text;
}

QString tickText(double value, double step, double largest) {
    if (std::abs(value) < step * 1e-6) return "0";
    const int digits = std::clamp(static_cast<int>(std::log10(largest / step)) + 3, 3, 15);
    const auto text = [&](double number) {
        return withTrueMinus(QString::number(number, 'g', digits + 3));
    };
    if (step >= 1e8 || largest >= 1e12 || largest < 1e-4) return withPowerOfTen(value, digits);
    if (step >= 1e5 && largest >= 1e6) return text(value / 1e6) + 'M';
    if (step >= 1e3 && largest >= 1e4) return text(value / 1e3) + 'k';
    return step >= 1 ? numberText(std::round(value)) : text(value);
}

std::vector<Tick> evenTicks(const Axis& axis, int most) {
    const double step = std::max(roundUp((axis.high - axis.low) / most), axis.whole ? 1.0 : 0.0);
    const double largest = std::max(std::abs(axis.low), std::abs(axis.high));
    const double first = std::ceil(axis.low / step - 1e-9);
    std::vector<Tick> ticks;
    for (int index = 0; index <= most; ++index) {
        const double value = (first + index) * step;
        if (!(value <= axis.high + step * 1e-9)) break;
        ticks.push_back({value, tickText(value, step, largest)});
    }
    return ticks;
}

// One tick alone tells no scale, so a short axis may get a tick more than it asks for.
std::vector<Tick> roundTicks(const Axis& axis, int most) {
    constexpr int kEnoughForTwo = 5;
    std::vector<Tick> ticks = evenTicks(axis, most);
    for (int more = most + 1; ticks.size() < 2 && more <= kEnoughForTwo; ++more) {
        ticks = evenTicks(axis, more);
        if (ticks.size() > 3) ticks = {ticks.front(), ticks.back()};
    }
    return ticks;
}

std::vector<Tick> powerTicks(const Axis& axis) {
    std::vector<Tick> ticks;
    const auto last = static_cast<int>(std::floor(std::log10(axis.high) + 1e-9));
    for (auto power = static_cast<int>(std::ceil(std::log10(axis.low) - 1e-9)); power <= last;
         ++power) {
        const double value = std::pow(10.0, power);
        ticks.push_back({value, tickText(value, value, value)});
    }
    return ticks;
}

// Zero, and every few powers of ten on each side of it.
std::vector<Tick> signedPowerTicks(const Axis& axis, int most) {
    const double top = std::floor(std::log10(std::max(-axis.low, axis.high)) + 1e-9);
    const double decades = top - std::log10(axis.linearWithin);
    const double stride = std::max(1.0, std::ceil(decades / std::max(1, (most - 1) / 2)));
    std::vector<Tick> ticks{{0, "0"}};
    for (int taken = 0; taken * stride <= decades - stride / 2 && taken < most; ++taken) {
        const double value = std::pow(10.0, top - taken * stride);
        for (const double place : {-value, value}) {
            if (place >= axis.low * (1 + 1e-9) && place <= axis.high * (1 + 1e-9))
                ticks.push_back({place, tickText(place, value, value)});
        }
    }
    return ticks;
}

double stretched(const Axis& axis, double value) {
    return axis.linearWithin > 0 ? std::asinh(value / axis.linearWithin) : value;
}

}  // namespace

double shareAlong(const Axis& axis, double value) {
    const double share = axis.log ? std::log(value / axis.low) / std::log(axis.high / axis.low)
                                  : (stretched(axis, value) - stretched(axis, axis.low)) /
                                        (stretched(axis, axis.high) - stretched(axis, axis.low));
    if (!std::isfinite(share)) return std::numeric_limits<double>::quiet_NaN();
    return axis.reversed ? 1 - share : share;
}

double valueAlong(const Axis& axis, double share) {
    if (axis.reversed) share = 1 - share;
    if (axis.linearWithin > 0 && !axis.log) {
        return axis.linearWithin *
               std::sinh(std::lerp(stretched(axis, axis.low), stretched(axis, axis.high), share));
    }
    return axis.log ? axis.low * std::pow(axis.high / axis.low, share)
                    : std::lerp(axis.low, axis.high, share);
}

std::vector<Tick> ticksFor(const Axis& axis, int most) {
    most = std::max(2, most);
    if (const double reach = 20 * axis.linearWithin;
        reach > 0 && !axis.log && axis.low < -reach && axis.high > reach)
        return signedPowerTicks(axis, most);
    std::vector<Tick> candidates = axis.ticks;
    if (candidates.empty() && axis.log) candidates = powerTicks(axis);
    if (axis.ticks.empty() && candidates.size() < 2) return roundTicks(axis, most);

    std::erase_if(candidates, [&](const Tick& tick) {
        return !(std::abs(shareAlong(axis, tick.position) - 0.5) <= 0.5 + 1e-9);
    });
    std::vector<Tick> ticks;
    const std::size_t stride = (candidates.size() + most - 1) / most;
    for (std::size_t index = 0; index < candidates.size(); index += stride) {
        ticks.push_back(candidates[index]);
    }
    return ticks;
}

double roundUp(double value) {
    if (!(value > 0)) return 1;
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5}) {
        if (value <= factor * power * (1 + 1e-9)) return factor * power;
    }
    return 10 * power;
}

void enclose(Axis& axis, double least, double most) {
    if (!(least <= most)) {
        least = 0;
        most = 1;
    }
    if (const double size = std::max(std::abs(least), std::abs(most));
        most - least <= size * 1e-9) {
        const double margin = size > 0 ? size / 10 : 1;
        least -= least == 0 ? 0 : margin;
        most += margin;
    }
    const double step = roundUp((most - least) / 12);
    axis.low = std::floor(least / step) * step;
    axis.high = std::ceil(most / step) * step;
}

QString numberText(double value) {
    static const QLocale kEnglish(QLocale::English);
    if (std::abs(value) >= 1000 && std::abs(value) < 1e15) {
        return withTrueMinus(kEnglish.toString(std::llround(value)));
    }
    return withTrueMinus(QString::number(value, 'g', 4));
}

}  // namespace tempera
