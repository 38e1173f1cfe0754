#pragma once

#include <QStringList>

#include <cstdint>
#include <filesystem>
#include <functional>

class QWidget;

namespace lanescope {

using PathHandler = std::function<void(const std::filesystem::path&)>;

/// An output never replaces a file that the run reads. The user's own kernel or experiment may.
enum class Saved : std::uint8_t { Output, OwnWork };

// These return at once, and call `chosen` only if the user chooses a file.

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const PathHandler& chosen);
void askForFolder(QWidget* parent, const QString& title, const std::filesystem::path& start, const PathHandler& chosen);

/// Each filter names one extension, "CSV (*.csv)", which a name without any is given.
void askToSave(QWidget* parent, const QString& title, const QStringList& filters,
               const std::filesystem::path& suggestion, const PathHandler& chosen, Saved saved = Saved::Output);

} // namespace lanescope
