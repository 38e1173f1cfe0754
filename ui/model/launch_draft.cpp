#include "ui/model/launch_draft.h"

#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/experiment/file/definition_file.h"

namespace lanescope {
namespace {

/// Without its file's comments and layout, which saving does not lose.
std::string launchTextOf(const Experiment& experiment) {
    return experiment.definition ? spec::definitionText(*experiment.definition) : "";
}

} // namespace

void LaunchDraft::open(const Experiment& experiment) {
    if (std::exchange(m_id, experiment.id) != experiment.id) {
        m_draft.emplace(experiment.folder / std::filesystem::path(m_id).filename(), Draft::Kind::Launch);
        m_draft->takeOther({});
    }
}

bool LaunchDraft::waitsBeside(const Experiment& running) const {
    return m_draft->text() && m_draft->text() != launchTextOf(running);
}

spec::Definition LaunchDraft::read(const std::filesystem::path& folder) const {
    return spec::readDetachedDefinition(m_draft->path(), folder);
}

void LaunchDraft::keep(const spec::Definition& definition, const Experiment& original) {
    m_draft->keep(spec::definitionText(definition),
                  m_draft->text() ? m_draft->base() : versionOf(launchTextOf(original)));
}

void LaunchDraft::discard() {
    m_draft->remove();
}

bool LaunchDraft::isBehindFile(const Experiment& running) const {
    const std::string text = launchTextOf(running);
    const std::string base = m_draft->text() == text ? m_draft->base() : versionOf(text);
    try {
        return versionOf(launchTextOf(openLike(running, running.id))) != base;
    } catch (const InputError&) {
        // Someone is half way through editing it.
        return true;
    }
}

} // namespace lanescope
