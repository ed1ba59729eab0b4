#include "settings/settings.h"

#include <fmt/format.h>

#include <fmt/ranges.h>

#include <stdexcept>

namespace tempera {

std::string toText(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (std::is_same_v<T, std::vector<double>>) {
                return fmt::format("[{}]", fmt::join(held, ", "));
            } else {
                return fmt::format("{}", held);
            }
        },
        value);
}

const Value& Settings::at(std::string_view key) const {
    const auto found = values_.find(key);
    if (found == values_.end()) throw std::logic_error(fmt::format("no setting {}", key));
    return found->second;
}

}  // namespace tempera
