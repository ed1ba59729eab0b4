#pragma once

namespace tempera {

struct Vec2 {
    double x = 0;
    double y = 0;

    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator*(double factor, Vec2 a) { return {factor * a.x, factor * a.y}; }
    friend double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
    friend double squared(Vec2 a) { return dot(a, a); }

    bool operator==(const Vec2&) const = default;
};

struct Bounds {
    Vec2 low;
    Vec2 high;

    bool contains(Vec2 point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
    // The point so many shares of the way along each side.
    Vec2 at(double across, double up) const {
        return {low.x + across * (high.x - low.x), low.y + up * (high.y - low.y)};
    }
    Vec2 sharesOf(Vec2 point) const {
        return {(point.x - low.x) / (high.x - low.x), (point.y - low.y) / (high.y - low.y)};
    }
};

}  // namespace tempera
