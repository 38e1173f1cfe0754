#pragma once

#include "core/instrument/lower/direct_access.h"
#include "core/instrument/lower/flow.h"
#include "core/instrument/parse/survey.h"

namespace lanescope::instrumenter {

/// How a type of the program appears in the instrumented source, which has only numbers, vectors and blocks of bytes.
struct DeviceType {
    /// In variables and arithmetic.
    std::string name;
    /// In memory and in the log. It differs from `name` only for an emulated `half`.
    std::string storage;
    std::uint32_t alignment = 1;
    ValueType described;
    bool isBlock = false;

    [[nodiscard]] bool isEmulatedHalf() const { return name != storage; }
    /// The type of the parts in which it is loaded and stored, of at most `widest` bytes if it is a block.
    [[nodiscard]] std::string unit(std::uint32_t widest) const;
    /// "4" for a vector of four, nothing for a scalar.
    [[nodiscard]] std::string lanesSuffix() const;
};

struct LoweredFunction {
    std::string name;
    /// Every work-item must call it, since it holds a meeting point.
    bool meets = false;
    /// It logs nothing, and counts as part of the statement that calls it.
    bool silent = false;
    /// It may come to its end without the `return` that its type calls for, and tells in `c->missedReturn`.
    bool mayMissReturn = false;
};

/// The instrumented program as it grows, and what the functions in it share.
class ProgramWriter {
public:
    ProgramWriter(const ParsedProgram& parsed, const Survey& survey, InstrumentedProgram& result, bool nativeSubGroups,
                  bool nativeHalf);

    [[nodiscard]] const ParsedProgram& parsed() const { return m_parsed; }
    [[nodiscard]] const Survey& survey() const { return m_survey; }
    [[nodiscard]] InstrumentedProgram& result() const { return m_result; }
    [[nodiscard]] ProgramMap& map() const { return m_result.map; }
    [[nodiscard]] bool nativeSubGroups() const { return m_nativeSubGroups; }

    /// See ProgramSource::watchesArithmetic.
    void setWatchesArithmetic(bool watches) { m_watchesArithmetic = watches; }
    [[nodiscard]] bool watchesArithmetic() const { return m_watchesArithmetic; }
    void setSchedule(Schedule schedule) { m_schedule = schedule; }
    [[nodiscard]] Schedule schedule() const { return m_schedule; }

    /// From now on, functions are written without guards or logs, and for this kernel alone.
    void beginUnguarded(const clang::FunctionDecl& kernel, bool hasWarps);
    void endUnguarded();
    [[nodiscard]] bool isGuarded() const { return m_unguardedKernel == nullptr; }
    [[nodiscard]] const clang::FunctionDecl& unguardedKernel() const { return *m_unguardedKernel; }
    /// Whether the device runs CUDA's warp functions, and lets a thread return before a barrier.
    [[nodiscard]] bool hasWarps() const { return m_hasWarps; }
    DirectAccesses& directAccesses() { return m_directAccesses.value(); }

    DeviceType deviceType(clang::QualType type);
    DeviceType blockType(ValueType described, std::uint32_t alignment);

    /// Adds a line ahead of all functions, unless it is there already.
    void define(std::string definition);
    /// The name of a runtime helper for a type: "ls_note_int", "ls_load_float4".
    std::string noteHelper(const DeviceType& type);
    std::string loadHelper(const DeviceType& type);
    std::string storeHelper(const DeviceType& type);
    /// `direction` is "to" or "from".
    std::string halfHelper(std::string_view direction, const std::string& lanesSuffix);

    Label newLabel();
    void addFunction(const clang::FunctionDecl& declaration, LoweredFunction function, const std::string& text);
    void addKernel(const std::string& text) { m_functions += text; }
    [[nodiscard]] const LoweredFunction& lowered(const clang::FunctionDecl& declaration) const;

    [[nodiscard]] std::string source() const;

private:
    [[nodiscard]] std::uint32_t widestUnit() const { return isGuarded() ? 4 : 16; }

    const ParsedProgram& m_parsed;
    const Survey& m_survey;
    InstrumentedProgram& m_result;
    bool m_nativeSubGroups;
    bool m_nativeHalf;
    bool m_watchesArithmetic = false;
    Schedule m_schedule = Schedule::Device;

    const clang::FunctionDecl* m_unguardedKernel = nullptr;
    bool m_hasWarps = false;
    std::optional<DirectAccesses> m_directAccesses;

    std::set<std::string> m_defined;
    std::string m_definitions;
    std::string m_functions;
    std::map<const clang::FunctionDecl*, LoweredFunction> m_lowered;
    Label m_nextLabel;
};

} // namespace lanescope::instrumenter
