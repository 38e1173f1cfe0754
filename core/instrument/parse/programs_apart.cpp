#include "core/instrument/parse/programs_apart.h"

#include "core/program/several_programs.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace lanescope::instrumenter {
namespace {

struct ScopedUnit {
    /// Its first file.
    SourceFile* start = nullptr;
    FileScope scope;
};

/// C takes a type that two units define alike for one type, and a single text may define it only once. So the name
/// means `spare` while it is being declared again, and `shared` from then on.
std::string sharingMacro(const std::string& name, const std::string& spare, const std::string& shared,
                         std::size_t mentions) {
    std::string text = fmt::format("#define {} {}\n", name, shared);
    for (std::size_t mention = 0; mention < mentions; ++mention) {
        text += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
        text += fmt::format("#define {0} {1} _Pragma(\"pop_macro(\\\"{0}\\\")\")\n", name, spare);
    }
    return text;
}

class ProgramSeparator {
public:
    void addProgram(std::span<const ScopedUnit> units) {
        ++m_program;
        m_linked.clear();
        m_types.clear();
        for (const ScopedUnit& unit : units) {
            for (const auto& [name, declared] : unit.scope.names) {
                if (declared.isLinked && !m_linked.contains(name)) {
                    m_linked[name] = claim(name, nameInProgram(name, m_program));
                }
            }
        }
        for (std::size_t position = 0; position < units.size(); ++position) {
            addUnit(units[position], units.size() == 1 ? "" : fmt::format("_u{}", position + 1));
        }
    }

private:
    std::string claim(const std::string& name, const std::string& spare) {
        return m_taken.insert(name).second ? name : spare;
    }

    /// Empty if the name stays as it is.
    std::string renaming(const std::string& name, const DeclaredName& declared, const std::string& suffix) {
        const std::string spelling =
            declared.isLinked ? m_linked.at(name) : claim(name, nameInProgram(name, m_program) + suffix);
        if (!declared.isLinked && !declared.definition.empty()) {
            const auto [type, isNew] = m_types.try_emplace({name, declared.definition}, spelling);
            if (!isNew && declared.mentions > 0) {
                return sharingMacro(name, spelling, type->second, declared.mentions);
            }
        }
        return spelling == name ? "" : fmt::format("#define {} {}\n", name, spelling);
    }

    void addUnit(const ScopedUnit& unit, const std::string& suffix) {
        std::set<std::string> macros = unit.scope.macros;
        std::string renames;
        for (const auto& [name, declared] : unit.scope.names) {
            if (const std::string text = renaming(name, declared, suffix); !text.empty()) {
                macros.insert(name);
                renames += text;
            }
        }
        std::string opening = std::exchange(m_ending, {});
        // The first program may have no start, and then no place to save the macros that it replaces.
        const bool hasStart = startsUnit(*unit.start);
        for (const std::string& macro : macros) {
            opening += fmt::format("#pragma push_macro(\"{}\")\n", macro);
            m_ending +=
                hasStart ? fmt::format("#pragma pop_macro(\"{}\")\n", macro) : fmt::format("#undef {}\n", macro);
        }
        if (hasStart) {
            unit.start->text.insert(0, opening + renames);
        }
    }

    std::size_t m_program = 0;
    std::set<std::string> m_taken;
    /// What ends the macros of the latest unit.
    std::string m_ending;
    /// The spellings of this program's linked names, and of its types by name and definition.
    std::map<std::string, std::string> m_linked;
    std::map<std::pair<std::string, std::string>, std::string> m_types;
};

} // namespace

InstrumentRequest withProgramsApart(InstrumentRequest request,
                                    const std::function<FileScope(const InstrumentRequest&)>& scopeOf) {
    std::vector<SourceFile>& files = request.source.files;
    if (std::ranges::none_of(files, startsUnit)) {
        return request;
    }
    std::vector<std::vector<ScopedUnit>> programs;
    for (auto start = files.begin(), end = start; start != files.end(); start = end) {
        end = std::find_if(start + 1, files.end(), startsUnit);
        InstrumentRequest alone = request;
        alone.source.files.assign(start, end);
        if (programs.empty() || startsProgram(*start)) {
            programs.emplace_back();
        }
        programs.back().push_back({&*start, scopeOf(alone)});
    }
    ProgramSeparator separator;
    for (const std::vector<ScopedUnit>& units : programs) {
        separator.addProgram(units);
    }
    return request;
}

} // namespace lanescope::instrumenter
