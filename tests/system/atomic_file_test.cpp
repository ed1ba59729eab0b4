#include "system/atomic_file.h"

#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <stdexcept>

#include "support/full_disk.h"
#include "support/helpers.h"
#include "system/files.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

std::string failureOf(const std::function<void()>& work) try {
    work();
    return "no failure";
} catch (const std::runtime_error& error) {
    return error.what();
}

std::ptrdiff_t entriesIn(const Scratch& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

}  // namespace

class AtomicFileTest : public QObject {
    Q_OBJECT

private slots:
    void theEarlierFileStaysUntilTheCommit() {
        const Scratch scratch;
        const fs::path path = scratch.write("é.txt", "earlier");
        AtomicFile(path).write("given up");
        AtomicFile file(path);
        file.write("water");
        file.seek(0);
        file.write("l");
        QCOMPARE(readFile(path, 100), "earlier");
        file.commit();
        QCOMPARE(readFile(path, 100), "later");
        QCOMPARE(entriesIn(scratch), 1);
    }

    void aLinkAndThePermissionsBehindItAreKept() {
        const Scratch scratch;
        const fs::perms unusual = fs::perms::owner_all | fs::perms::group_read;
        permissions(scratch.write("real", "earlier"), unusual);
        fs::create_symlink("real", scratch.path("link"));
        writeFile(scratch.path("link"), "later");
        QVERIFY(is_symlink(scratch.path("link")));
        QCOMPARE(readFile(scratch.path("real"), 100), "later");
        QVERIFY(status(scratch.path("real")).permissions() == unusual);
    }

    void aFullDiskIsNoticedEvenAtTheLastBytes() {
        const Scratch scratch;
        const fs::path path = scratch.write("file", "earlier");
        for (const int size : {1, 999, 30'000}) {
            VERIFY_SAYS(failureOf([&] {
                            const FullDisk full;
                            AtomicFile file(path);
                            for (int written = 0; written <= 20'000; written += size)
                                file.write(std::string(size, 'x'));
                            file.commit();
                        }),
                        "File too large");
            QCOMPARE(readFile(path, 100), "earlier");
            QCOMPARE(entriesIn(scratch), 1);
        }
    }

    void whatAnotherProgramDraftsIsTakenOverAndClearedAway() {
        const Scratch scratch;
        fs::path draft;
        {
            AtomicFile file(scratch.path("film"));
            draft = file.draft();
            VERIFY_SAYS(failureOf([&] { file.commit(); }), "No such file");
            std::ofstream(draft) << "frames";
            file.commit();
        }
        QCOMPARE(readFile(scratch.path("film"), 100), "frames");
        QVERIFY(!exists(draft.parent_path()));
    }

    void aPlaceThatCannotHoldTheFileIsRefusedByCause() {
        const Scratch scratch;
        QCOMPARE(mkfifo(scratch.path("pipe").c_str(), 0600), 0);
        makeFolder(scratch.path("folder"));
        for (const auto& each : {std::pair("pipe", "not a plain file"),
                                 {"folder", "not a plain file"},
                                 {"absent/file", "No such file"},
                                 {"caf\xE9", "not UTF-8"}})
            VERIFY_SAYS(failureOf([&] { writeFile(scratch.path(each.first), "x"); }), each.second);
        QVERIFY(is_fifo(scratch.path("pipe")));
        QCOMPARE(entriesIn(scratch), 2);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::AtomicFileTest)
#include "atomic_file_test.moc"
