#pragma once

#include "app/layer/driver.h"
#include "app/layer/journal_writer.h"

#include <map>
#include <memory>
#include <span>

namespace lanescope::layer {

/// A program as it was built. Its id is zero until it is in the journal.
using BuiltProgram = std::shared_ptr<journal::Program>;

/// Knows the source behind each of the host's programs. A handle that the driver reuses is simply learnt anew.
class Programs {
public:
    explicit Programs(JournalWriter& journal) : m_journal(journal) {}

    void createFromSource(cl_program program);
    /// The source is known if this process got the binary from a program of its own.
    void createFromBinary(cl_program program, std::string_view binary);
    void createWithoutSource(cl_program program) { m_programs.erase(program); }
    void handOutBinaries(cl_program program, const unsigned char* const* binaries);
    void compile(cl_program program, const char* options, std::span<const cl_program> headers = {},
                 const char* const* headerNames = nullptr);
    void link(cl_program program, std::span<const cl_program> parts);

    /// Null if its source is unknown.
    [[nodiscard]] BuiltProgram find(cl_program program) const;
    /// Journals the program if it is not there yet.
    journal::Id idOf(journal::Program& program);

private:
    struct Known {
        BuiltProgram built;
        /// Its options were fixed when the binary was made.
        bool isCompiled = false;
    };

    JournalWriter& m_journal;
    std::map<cl_program, Known> m_programs;
    std::map<std::size_t, BuiltProgram> m_byBinaryHash;
    journal::Id m_lastId = 0;
};

/// Whether the binary is from Boost.Compute's cache on disk. If it is refused, the library builds from source.
bool isCachedByBoostCompute(std::string_view binary);

} // namespace lanescope::layer
