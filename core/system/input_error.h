#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace tempera {

// Something that the user gave is wrong. The message names it, the cause and the remedy.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message, std::string key = {})
        : std::runtime_error(message), key_(std::move(key)) {}

    // The setting at fault, if there is one, so that a form can mark it.
    const std::string& key() const { return key_; }

    InputError within(std::string_view place) const {
        return InputError(fmt::format("{}: {}", place, what()), key_);
    }

private:
    std::string key_;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
    throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void refuseSetting(std::string_view key, fmt::format_string<Args...> message,
                                Args&&... args) {
    throw InputError(fmt::format(message, std::forward<Args>(args)...), std::string(key));
}

// Runs `work`, and says where any InputError from it arose.
template <class Work>
decltype(auto) within(std::string_view place, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw error.within(place);
    }
}

}  // namespace tempera
