#include "core/capture/journal_file.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/capture/journal_archive.h"

#include <fmt/core.h>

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
        entries.emplace_back(journal::Remark{"The program ended, or the disk was full, in the middle of a call."});
    }
    return entries;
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
        } else if (const auto* remark = std::get_if<journal::Remark>(&entry)) {
            whole.remarks.push_back(remark->text);
        } else if (!std::holds_alternative<journal::Refusal>(entry) && !refused.contains(position)) {
            whole.commands.push_back(entry);
        }
    }
    std::ifstream(whole.dataFile, std::ios::binary).read(reinterpret_cast<char*>(&whole.tally), sizeof whole.tally);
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

JournalFolder::JournalFolder(const LaunchSelection& selection) {
    std::string pattern = absolute(std::filesystem::temp_directory_path() / "lanescope-capture-XXXXXX");
    if (::mkdtemp(pattern.data()) == nullptr) {
        throw InputError(fmt::format("Cannot make {}: {}.", pattern, std::generic_category().message(errno)));
    }
    m_path = pattern;
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(selection);
    writeFile(m_path / journal::selectionFile, stream.view());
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
