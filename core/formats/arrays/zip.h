#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/arrays/array.h"
#include "formats/arrays/npy.h"
#include "system/atomic_file.h"

struct zip;

// Zip files of text and .npy members, which is what numpy.load opens.
namespace tempera {

bool startsLikeZip(const std::filesystem::path& path);

// Replaces the file atomically, in commit(). The same members give the same bytes.
class ZipWriter {
public:
    explicit ZipWriter(const std::filesystem::path& path);

    void addText(const std::string& name, std::string text);

    // Arrays are not copied: they must live until commit(). The name gains ".npy".
    void addArray(const std::string& name, const Array& array);
    // Arrays of one type and shape, as one with a new first axis.
    void addStack(const std::string& name, const std::vector<const Array*>& arrays);

    void commit();

private:
    struct Output;

    void add(const std::string& name, std::string head, const std::vector<const Array*>& tail);

    std::shared_ptr<Output> output_;
    std::deque<std::string> texts_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

// Failures are InputErrors. They name the member, and leave naming the file to the caller.
class ZipReader {
public:
    explicit ZipReader(const std::filesystem::path& path);

    bool has(const std::string& name) const { return members_.contains(name); }
    std::vector<std::string> namesUnder(const std::string& prefix) const;  // Without the prefix.
    double unpackedBytes() const;

    std::string text(const std::string& name, std::size_t limit) const;
    Array array(const std::string& name) const;  // The name gains ".npy".
    // Hands `take` a member's size and its bytes, of which it need not read all.
    void stream(const std::string& name,
                const std::function<void(std::uint64_t, const ByteSource&)>& take) const;

private:
    struct Member {
        std::uint64_t index = 0;
        std::uint64_t size = 0;
    };
    class Stream;

    const Member& member(const std::string& name) const;
    void countRead(std::size_t bytes) const;

    mutable std::int64_t bytesRead_ = 0;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::map<std::string, Member> members_;
};

}  // namespace tempera
