#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <variant>
#include <vector>

class QCustomPlot;
class QPushButton;

namespace lanescope {

/// The numbers behind a chart. The first row holds the headings.
using ChartTable = std::vector<std::vector<std::variant<QString, double>>>;

/// Throws InputError unless the name ends in .png, .pdf or .csv.
void requireChartFormat(const std::filesystem::path& path);

/// Saves the chart at its size on screen, or the table for a .csv file. Atomic. Throws InputError.
void saveChart(const std::filesystem::path& path, QCustomPlot& plot, const ChartTable& table);

/// A button that asks for a file and saves the chart there. `name` is the file name that it suggests.
QPushButton* makeChartExportButton(QCustomPlot* plot, const QString& name, std::function<ChartTable()> table);

} // namespace lanescope
