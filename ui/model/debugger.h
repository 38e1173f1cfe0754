#pragma once

#include "ui/model/cursor.h"
#include "ui/model/debug_notes.h"

namespace lanescope {

/// The breakpoints and watches of the experiment on show, and the work-item whose values are shown. Each experiment
/// keeps its own, also from one start to the next.
class Debugger : public QObject {
    Q_OBJECT

public:
    explicit Debugger(Cursor* cursor);

    [[nodiscard]] Cursor& cursor() const { return *m_cursor; }
    /// Of the cursor's recording, which must have passes. It keeps the recording alive.
    [[nodiscard]] std::shared_ptr<const debug::Names> names() const;

    /// By file and line.
    [[nodiscard]] const std::vector<debug::Breakpoint>& breakpoints() const { return m_kept->breakpoints; }
    /// Those of the statement on or after a line.
    [[nodiscard]] std::optional<std::size_t> breakpointAt(const std::string& fileName, std::uint32_t line) const;
    /// Gives the breakpoint for a line, new or not. Nothing if no statement is on or after the line.
    std::optional<std::size_t> addBreakpoint(const std::string& fileName, std::uint32_t line);
    void changeBreakpoint(std::size_t index, const std::string& condition, bool isEnabled);
    void removeBreakpoint(std::size_t index);

    [[nodiscard]] const std::vector<std::string>& watches() const { return m_kept->watches; }
    /// One past the last adds a watch, and blank text removes it.
    void setWatch(std::size_t index, const std::string& text);

    /// The one that the picture follows, or that a finding on show is about, or that was chosen, or else the first that
    /// takes part in the step. Nothing if the pass is not traced.
    [[nodiscard]] std::optional<debug::ItemPlace> item() const;
    /// The work-item of the finding on show, if one of its accesses is in this step.
    [[nodiscard]] std::optional<debug::ItemPlace> witness() const;
    /// It holds in every pass in which its group is traced.
    void choose(debug::ItemPlace place);
    void setPictured(std::optional<debug::ItemPlace> place);

    [[nodiscard]] bool showsValues() const { return m_showsValues; }
    void setShowsValues(bool showsValues);

signals:
    void breakpointsChanged();
    void watchesChanged();
    /// The position, the work-item, or whether its values are shown.
    void viewChanged();
    void itemChosen(lanescope::debug::ItemPlace place);

private:
    struct Kept : DebugNotes {
        std::string key;
        std::optional<debug::ItemPlace> chosen;
        std::shared_ptr<const ProgramMap> program;
    };

    void remember() const;
    void followRecording();
    void moveBreakpointsTo(const ProgramMap& program);

    Cursor* m_cursor;
    /// By debugKeyOf().
    std::map<std::string, Kept> m_experiments;
    Kept* m_kept = &m_experiments[""];
    mutable std::shared_ptr<const debug::Names> m_names;
    std::optional<debug::ItemPlace> m_pictured;
    bool m_showsValues = true;
};

} // namespace lanescope
