#pragma once

#include <cstring>
#include <ranges>
#include <stdexcept>
#include <tuple>
#include <vector>

namespace tempera {

// Values on their way between two processes of one program. It takes plain values, vectors and
// strings of them, and structs that list their fields in tied(). It is no file format.
class Packet {
public:
    Packet() = default;
    explicit Packet(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}

    template <class... Values>
    static Packet of(const Values&... values) {
        Packet packet;
        (packet.pack(values), ...);
        return packet;
    }

    // In the order in which they were packed.
    template <class... Values>
    void unpack(Values&... values) {
        (unpackOne(values), ...);
    }

    const std::vector<std::byte>& bytes() const { return bytes_; }

private:
    template <class Value>
    void pack(const Value& value) {
        if constexpr (requires { Value::tied(value); }) {
            std::apply([this](const auto&... fields) { (this->pack(fields), ...); },
                       Value::tied(value));
        } else if constexpr (std::ranges::contiguous_range<Value>) {
            pack(std::size(value));
            write(std::data(value), std::size(value));
        } else {
            write(&value, 1);
        }
    }

    template <class Value>
    void unpackOne(Value& value) {
        if constexpr (requires { Value::tied(value); }) {
            std::apply([this](auto&... fields) { this->unpack(fields...); }, Value::tied(value));
        } else if constexpr (std::ranges::contiguous_range<Value>) {
            std::size_t count = 0;
            read(&count, 1);
            value.resize(count);
            read(value.data(), count);
        } else {
            read(&value, 1);
        }
    }

    template <class Plain>
    void write(const Plain* values, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        const std::size_t start = bytes_.size();
        bytes_.resize(start + count * sizeof(Plain));
        if (count > 0) std::memcpy(&bytes_[start], values, count * sizeof(Plain));
    }

    template <class Plain>
    void read(Plain* values, std::size_t count) {
        const std::size_t size = count * sizeof(Plain);
        if (size > bytes_.size() - read_) throw std::runtime_error("a rank's message is cut short");
        if (size > 0) std::memcpy(values, &bytes_[read_], size);
        read_ += size;
    }

    std::vector<std::byte> bytes_;
    std::size_t read_ = 0;
};

}  // namespace tempera
