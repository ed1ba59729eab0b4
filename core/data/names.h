#pragma once

#include <memory>
#include <string>
#include <vector>

namespace tempera {

// A list that may be long. Its copies share it, as recordings are copied many times a second.
class Names {
public:
    Names(std::vector<std::string> names = {})
        : names_(std::make_shared<const std::vector<std::string>>(std::move(names))) {}
    // With no move, a list is never left null.
    Names(const Names&) = default;
    Names& operator=(const Names&) = default;

    const std::vector<std::string>& all() const { return *names_; }
    bool empty() const { return names_->empty(); }
    std::size_t size() const { return names_->size(); }
    const std::string& operator[](std::size_t index) const { return (*names_)[index]; }

    bool operator==(const Names& other) const {
        return names_ == other.names_ || all() == other.all();
    }

private:
    std::shared_ptr<const std::vector<std::string>> names_;
};

}  // namespace tempera
