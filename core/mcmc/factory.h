#pragma once

#include <any>
#include <memory>
#include <utility>

namespace tempera {

// A class of sampler together with its own options, as a value that can be copied and compared. A
// live change makes a new sampler only if this differs.
template <class Product, class Start>
class Factory {
public:
    // For a class that is made from a Start, and from these options if it has any.
    template <class Made, class... Options>
    static Factory of(Options... options) {
        using Held = std::tuple<Options...>;
        Factory factory;
        factory.options_ = Held(std::move(options)...);
        factory.make_ = [](const Start& start, const std::any& held) -> std::unique_ptr<Product> {
            return std::apply(
                [&](const Options&... each) { return std::make_unique<Made>(start, each...); },
                std::any_cast<const Held&>(held));
        };
        factory.areEqual_ = [](const std::any& first, const std::any& second) {
            return std::any_cast<const Held&>(first) == std::any_cast<const Held&>(second);
        };
        return factory;
    }

    std::unique_ptr<Product> operator()(const Start& start) const { return make_(start, options_); }

    bool operator==(const Factory& other) const {
        return make_ == other.make_ && (!make_ || areEqual_(options_, other.options_));
    }

private:
    std::any options_;
    std::unique_ptr<Product> (*make_)(const Start&, const std::any&) = nullptr;
    bool (*areEqual_)(const std::any&, const std::any&) = nullptr;
};

}  // namespace tempera
