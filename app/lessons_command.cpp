#include "arguments.h"
#include "commands.h"
#include "lessons/bundle.h"
#include "lessons/library.h"
#include "offscreen.h"
#include "output.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"
#include "teaching/handout.h"
#include "teaching/lesson_page.h"
#include "teaching/prose_document.h"

namespace tempera {
namespace {

Json lessonAsJson(const Lesson& lesson) {
    return {{"name", lesson.name},           {"title", lesson.title},
            {"summary", lesson.summary},     {"minutes", lesson.minutes},
            {"homework", lesson.isHomework}, {"steps", lesson.steps.size()},
            {"class", lesson.isClass},       {"playlist", lesson.playlist}};
}

// In the window, a step also waits for its pace.
double secondsInClass(const LessonStep& step, const PlayedStep& played) {
    const double pace = paceOf(step, played.end.run);
    const auto steps = static_cast<double>(played.end.run.recording.step() - played.end.began);
    return std::max(played.seconds, pace > 0 ? steps / pace : 0);
}

// One play-through as the steps of the JSON; or with those given, one more seed's votes on them.
void tally(const Lesson& lesson, const PlayedSteps& played, Json& steps) {
    const bool isFirst = steps.empty();
    for (std::size_t index = 0; index < played.size(); ++index) {
        const LessonStep& step = lesson.steps[index];
        const PlayedStep& run = *played[index];
        if (isFirst) {
            steps.push_back({{"title", step.title},
                             {"step", run.end.run.recording.step()},
                             {"seconds", secondsInClass(step, run)},
                             {"claims", Json::array()}});
        }
        Json& claims = steps[index]["claims"];
        std::size_t place = 0;
        for (const auto& [line, words, holds] : claimsOf(step, run)) {
            if (isFirst)
                claims.push_back(
                    {{"line", line}, {"text", words}, {"holds", holds}, {"other_seeds", 0}});
            Json& votes = claims[place++]["other_seeds"];
            if (!isFirst && holds) votes = votes.get<int>() + 1;
        }
    }
}

int checkLesson(const Lesson& lesson, const LessonsArguments& arguments) {
    constexpr std::int64_t kFirstOtherSeed = 101;
    Json steps = Json::array();
    {
        ProgressBar bar;
        PlayOptions options{arguments.seed, arguments.threads, {}};
        for (int other = 0; other <= arguments.seeds; ++other) {
            bar.show(other, arguments.seeds + 1, "seed");
            tally(lesson, within(lesson.name, [&] { return playThrough(lesson, options); }), steps);
            options.seed = kFirstOtherSeed + other;
        }
    }
    bool allHold = true;
    std::string report;
    for (const Json& step : steps) {
        report += fmt::format("{}: step {}, {:.1f} s\n", step["title"].get<std::string>(),
                              withCommas(step["step"]), step["seconds"].get<double>());
        for (const Json& claim : step["claims"]) {
            const int votes = claim["other_seeds"];
            allHold =
                allHold && claim["holds"] && (arguments.seeds == 0 || 2 * votes > arguments.seeds);
            report += fmt::format(
                "  {}{}  line {}: {}\n", claim["holds"] ? "true " : "FALSE",
                arguments.seeds > 0 ? fmt::format("  {:>2}/{}", votes, arguments.seeds) : "",
                claim["line"].get<int>(), claim["text"].get<std::string>());
        }
    }
    if (arguments.json) {
        printJson({{"name", lesson.name},
                   {"holds", allHold},
                   {"other_seeds", arguments.seeds},
                   {"steps", steps}});
    } else {
        fmt::print("{}", report);
    }
    if (!allHold) warn("a claim is false, or true for no more than half of the other seeds");
    return allHold ? kDone : kFailed;
}

Work keptWorkOn(const Lesson& lesson) {
    Work work = underPresentTitles(readWork(workFileOf(lesson)), lesson);
    if (work.steps.empty())
        refuse("no work on this lesson is kept here; \"tempera {}\" opens it", lesson.name);
    if (const std::string gaps = gapsIn(work, lesson); !gaps.empty()) warn(gaps);
    return work;
}

void writeWebPage(const std::shared_ptr<const LessonMaterial>& material,
                  const LessonsArguments& arguments) {
    PageOptions page{arguments.solutions || !material->lesson.isHomework};
    if (arguments.frames > 0) page.mostFrames = arguments.frames;
    AtomicFile file(asPath(arguments.out));
    const auto application = offscreenApplication();
    const ProgressBar bar;
    file.write(within(material->lesson.name, [&] {
                   return lessonAsWebPage(material, page, {arguments.seed, arguments.threads, {}},
                                          [&](double share) { bar.showShare(share, "recording"); });
               }).toStdString());
    file.commit();
}

void writeHandout(const std::shared_ptr<const LessonMaterial>& material,
                  const LessonsArguments& arguments) {
    const Lesson& lesson = material->lesson;
    Handout handout{material, {}, arguments.solutions, {}};
    if (arguments.work) handout.work = keptWorkOn(lesson);
    AtomicFile file(asPath(arguments.out));
    ProgressBar bar;
    within(lesson.name, [&] {
        playFor(handout, {arguments.seed, arguments.threads, {}}, [&](std::size_t done) {
            bar.show(static_cast<std::int64_t>(done), std::ssize(lesson.steps), "step");
        });
    });
    const auto application = offscreenApplication();
    file.write(toPdf(handout).toStdString());
    file.commit();
}

}  // namespace

int lessonsCommand(const LessonsArguments& arguments) {
    if (arguments.lesson.empty()) {
        Json list = Json::array();
        for (const std::string& name : arguments.playlists ? playlistNames() : lessonNames())
            list.push_back(lessonAsJson(loadMaterial(name)->lesson));
        printNamedList(list, arguments.json);
        if (!arguments.json && !arguments.playlists)
            note("--playlists lists the courses and classes.");
        return kDone;
    }
    const auto material = loadMaterial(arguments.lesson);
    const Lesson& lesson = material->lesson;
    if (const QString warning = formulaWarning(lesson.source); !warning.isEmpty())
        warn(warning.toStdString());
    if (arguments.check) return checkLesson(lesson, arguments);

    Json about = lessonAsJson(lesson);
    const std::filesystem::path ending = asPath(arguments.out).extension();
    if (ending == ".pdf" || ending == ".lesson" || ending == ".html" || ending == ".handin") {
        OutputGate gate = gateFor(arguments.force);
        gate.protect(asPath(arguments.lesson));
        gate.check(asPath(arguments.out), asText(ending).substr(1));
    }
    if (arguments.out.empty()) {
        about["markdown"] = lesson.source;
    } else if (ending == ".pdf") {
        writeHandout(material, arguments);
    } else if (ending == ".html" && !arguments.work) {
        writeWebPage(material, arguments);
    } else if (ending == ".handin" && arguments.work) {
        writeFile(asPath(arguments.out), handInOf(keptWorkOn(lesson), lesson));
    } else if (ending == ".lesson" && !arguments.work && !arguments.seed) {
        writeBundle(lesson, arguments.solutions || !lesson.isHomework, asPath(arguments.out));
    } else {
        refuse(
            "{} must end in .pdf for a handout or your work, .html for a web page, with --work in "
            ".handin, or with neither --work nor --seed "
            "in .lesson for the lesson with its data",
            arguments.out);
    }
    if (!arguments.out.empty()) about["files"] = Json::array({arguments.out});
    if (arguments.json) {
        printJson(about);
    } else {
        fmt::print("{}", arguments.out.empty() ? lesson.source : arguments.out + '\n');
    }
    return kDone;
}

}  // namespace tempera
