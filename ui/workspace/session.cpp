#include "workspace/session.h"

#include <utility>
#include <variant>

#include "engine/run_file/run_file.h"
#include "kinds/source.h"
#include "panels/common/arm_looks.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/paths.h"

namespace tempera {
namespace {

// A title and a description are about some data and some arms, and are untrue of others.
void retitleIfOutgrown(Run& fresh, const Run& before) {
    Experiment labelled = fresh.asWritten();
    const std::string& data = fresh.recording.arms[0].data.name;
    if (labelled.baseSettings()[kTitle] != before.asWritten().baseSettings()[kTitle] ||
        (data == before.recording.arms[0].data.name &&
         labelled.arms.size() == before.asWritten().arms.size()))
        return;
    constexpr std::size_t kMostNamed = 3;
    QStringList names;
    for (const Arm& arm : labelled.arms)
        names << qText(shownName(arm.name, labelled.settingsOf(arm)));
    const QString arms =
        labelled.arms.size() > kMostNamed ? qCounted(names.size(), "arm") : names.join(", ");
    labelled.set(kTitle, arms.toStdString() + " on " + data);
    labelled.base.erase(kDescription);
    fresh.relabel(labelled);
}

}  // namespace

Opening Opening::of(const Experiment& experiment) {
    return {[experiment](const std::stop_token& stop) { return prepareRun(experiment, stop); }};
}

Opening Opening::ofSource(const std::string& source, std::optional<SourceKind> kind) {
    const auto prepare = [source, kind](const std::stop_token& stop) {
        const Source loaded = loadSource(source, kind);
        const auto* saved = std::get_if<Run>(&loaded);
        return saved ? *saved : prepareRun(std::get<Experiment>(loaded), stop);
    };
    return {prepare, asPath(source)};
}

Session::Session(int threads) : playback(threads, messages) {
    connect(&loading, &Jobs::failed, this, &Session::failed);
    connect(&playback, &Playback::failed, this, &Session::failed);
    connect(&playback, &Playback::updated, this, &Session::announceDivergence);
    reading_.enqueue(readGlossary, [this](const std::vector<Term>& terms) {
        glossary = terms;
        emit glossaryRead();
    });
}

void Session::open(const Opening& opening) {
    document.confirmDropping([this, opening] { openUnasked(opening); });
}

void Session::openUnasked(const Opening& opening) {
    const auto show = [this, opening](const Run& opened) {
        take(opened, !opened.isResumed(), opened.experiment.baseSettings()[kPace], false);
        editor.takeOpened();
        history.reset(true);
        sceneModel.forgetEarlier();
        document.reset(opening.source);
        emit replaced();
        if (opening.then) opening.then();
        announceWarnings();
    };
    loading.replace(opening.prepare, show, opening.onFailure);
}

void Session::restart(const QString& name, const Experiment& experiment, bool mustPlay) {
    const auto show = [=, this](Run fresh) {
        fresh.figure = run().figure;
        retitleIfOutgrown(fresh, run());
        sceneModel.keepCurvesFor(fresh.recording);
        const bool plays = mustPlay || playback.isPlaying() || run().recording.hasEnded();
        const bool isReady = fresh.isResumed();
        take(std::move(fresh), plays && !isReady, playback.pace(), true);
        editor.takeRestarted(name);
        history.reset(true);
        document.reset({});
        emit replaced();
        announceWarnings();
    };
    document.confirmDropping([=, this] { loading.replace(Opening::of(experiment).prepare, show); });
}

void Session::showLesson(Run run, double pace, Layout layout) {
    if (playback.hasRun()) run.figure = playback.run().figure;
    take(std::move(run), false, pace, true);
    editor.takeLesson(std::move(layout));
    history.reset(false);
    sceneModel.forgetEarlier();
    document.reset({});
    emit replaced();
}

void Session::take(Run run, bool playing, double pace, bool keepsArm) {
    if (messages.current().isError) messages.dismiss();
    announcedArms_.clear();
    playback.replace(std::move(run), playing, pace);
    sceneModel.reset(keepsArm);
}

void Session::compareWith(const std::filesystem::path& file, const std::string& label) {
    const auto read = [=] {
        Recording recording = readRun(file).recording;
        // A file's name can stand for a lone arm, but a time of day cannot.
        ArmRecording& first = recording.arms[0];
        if (!label.empty()) first.name = shownName(first.name, first.settings);
        return LabelledRecording{label.empty() ? asText(file.stem()) : label, recording};
    };
    loading.enqueue(read, [=, this](const LabelledRecording& other) {
        sceneModel.compareWith(other, absolute(file));
    });
}

Opening Session::reopening(const std::filesystem::path& kept) {
    return {.prepare = [kept](const std::stop_token& /*stop*/) { return readRun(kept); },
            .then = [this, kept] { history.adopt(kept); }};
}

void Session::announceWarnings() {
    QStringList warnings;
    for (const std::string& warning : warningsOnInput(run().recording)) warnings << qText(warning);
    if (!warnings.isEmpty()) messages.notify(warnings.join(' '));
}

// The panels of a grid count its diverged cells, of which there may be hundreds. A lesson explains
// its own.
void Session::announceDivergence() {
    if (run().grid || workspace().layout.isLessons) return;
    const std::vector<ArmRecording>& arms = run().recording.arms;
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (arms[arm].diverged && announcedArms_.insert(arm).second)
            messages.alarm(qText(divergenceMessage(arms[arm])));
    }
}

}  // namespace tempera
