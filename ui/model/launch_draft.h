#pragma once

#include "core/experiment/definition.h"
#include "ui/model/draft.h"

namespace lanescope {

/// A launch that was set up in the form, kept under the experiment that the form was opened on.
class LaunchDraft {
public:
    /// For another experiment than before, takes up the newest that no other window holds. Throws InputError, as
    /// read() and keep() do.
    void open(const Experiment& experiment);

    /// There is one, and it is not what `running` runs.
    [[nodiscard]] bool waitsBeside(const Experiment& running) const;
    [[nodiscard]] spec::Definition read(const std::filesystem::path& folder) const;
    /// `original` is what the form was opened on.
    void keep(const spec::Definition& definition, const Experiment& original);
    void discard();

    /// The experiment's own file says something that the launch of `running` did not begin from.
    [[nodiscard]] bool isBehindFile(const Experiment& running) const;

private:
    std::string m_id;
    std::optional<Draft> m_draft;
};

} // namespace lanescope
