#include "core/capture/journal_file.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/capture/journal_archive.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

namespace lanescope::capture {
namespace {

std::vector<journal::Entry> entriesIn(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    cereal::BinaryInputArchive archive(file);
    std::vector<journal::Entry> entries;
    try {
        while (file.peek() != EOF) {
            journal::Entry entry;
            archive(entry);
            entries.push_back(std::move(entry));
        }
    } catch (const cereal::Exception&) {
        entries.emplace_back(journal::Remark{"The program ended in the middle of a call."});
    }
    return entries;
}

/// The standard library's would not name the folder if it is missing.
std::filesystem::path temporaryFolder() {
    const char* chosen = std::getenv("TMPDIR");
    return std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

[[noreturn]] void failToKeepJournal(int error) {
    throw InputError(fmt::format("Cannot keep the program's calls in {}: {}. Set TMPDIR to another folder.",
                                 temporaryFolder().string(), std::generic_category().message(error)));
}

journal::Tally tallyIn(const std::filesystem::path& dataFile) {
    journal::Tally tally;
    // It is the first thing that the layer writes.
    if (!std::ifstream(dataFile, std::ios::binary).read(reinterpret_cast<char*>(&tally), sizeof tally)) {
        failToKeepJournal(ENOSPC);
    }
    if (tally.writeError != 0) {
        failToKeepJournal(static_cast<int>(tally.writeError));
    }
    return tally;
}

Journal readJournal(std::filesystem::path path) {
    const std::vector<journal::Entry> entries = entriesIn(path);
    std::set<std::uint64_t> refused;
    for (const journal::Entry& entry : entries) {
        const auto* refusal = std::get_if<journal::Refusal>(&entry);
        for (std::uint64_t position = 0; refusal != nullptr && position < refusal->count; ++position) {
            refused.insert(refusal->first + position);
        }
    }
    Journal whole{.dataFile = path.replace_extension(journal::dataExtension)};
    for (std::size_t position = 0; position < entries.size(); ++position) {
        const journal::Entry& entry = entries[position];
        if (const auto* program = std::get_if<journal::Program>(&entry)) {
            whole.programs[program->id] = *program;
        } else if (const auto* buffer = std::get_if<journal::Buffer>(&entry)) {
            whole.buffers[buffer->id] = *buffer;
        } else if (const auto* readBack = std::get_if<journal::ReadBack>(&entry)) {
            whole.readBacks[readBack->number] = readBack->found;
        } else if (const auto* remark = std::get_if<journal::Remark>(&entry)) {
            whole.remarks.push_back(remark->text);
        } else if (!std::holds_alternative<journal::Refusal>(entry) && !refused.contains(position)) {
            whole.commands.push_back(entry);
        }
    }
    whole.tally = tallyIn(whole.dataFile);
    return whole;
}

} // namespace

std::vector<const journal::Launch*> Journal::launches() const {
    std::vector<const journal::Launch*> found;
    for (const journal::Entry& command : commands) {
        if (const auto* launch = std::get_if<journal::Launch>(&command)) {
            found.push_back(launch);
        }
    }
    return found;
}

std::string Journal::dataOf(const journal::Write& write) const {
    std::string data(write.dataBytes, '\0');
    std::ifstream file(dataFile, std::ios::binary);
    if (!file.seekg(static_cast<std::streamoff>(write.dataPosition)).read(data.data(), std::ssize(data))) {
        throw InputError(fmt::format("Cannot read {}.", dataFile.string()));
    }
    return data;
}

JournalFolder::JournalFolder() {
    std::string pattern = temporaryFolder() / "lanescope-capture-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) {
        failToKeepJournal(errno);
    }
    m_path = pattern;
}

// Delegating makes the destructor run if this throws.
JournalFolder::JournalFolder(const journal::Instructions& instructions) : JournalFolder() {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(instructions);
    writeFile(m_path / journal::instructionsFile, stream.view());
}

JournalFolder::~JournalFolder() {
    std::error_code ignored;
    remove_all(m_path, ignored);
}

std::vector<Journal> JournalFolder::read() const {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(m_path), {});
    std::vector<Journal> journals;
    for (const std::filesystem::path& file : files) {
        if (file.extension() == journal::entriesExtension) {
            journals.push_back(readJournal(file));
        }
    }
    return journals;
}

} // namespace lanescope::capture
