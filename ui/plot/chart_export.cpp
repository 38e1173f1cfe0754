#include "ui/plot/chart_export.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/controls/question.h"

#include <QBuffer>
#include <QPdfWriter>

#include <qcustomplot.h>

namespace lanescope {
namespace {

constexpr double chartPixelRatio = 3;

QString csvField(const std::variant<QString, double>& cell) {
    if (const double* number = std::get_if<double>(&cell)) {
        return QString::number(*number, 'f', QLocale::FloatingPointShortest);
    }
    QString text = std::get<QString>(cell);
    // A spreadsheet would run such a text as a formula.
    if (!text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front())) {
        text.prepend(u'\'');
    }
    const bool plain =
        std::ranges::none_of(text, [](QChar letter) { return QStringView(u",\"\r\n").contains(letter); });
    return plain ? text : u'"' + text.replace(u'"', "\"\"") + u'"';
}

void writeChartCsv(QIODevice& file, const ChartTable& table) {
    for (const auto& row : table) {
        QStringList fields;
        for (const auto& cell : row) {
            fields << csvField(cell);
        }
        file.write(fields.join(u',').toUtf8() + '\n');
    }
}

void writeChartPdf(QIODevice& file, QCustomPlot& plot) {
    QPdfWriter pdf(&file);
    pdf.setCreator("Lanescope");
    pdf.setResolution(72);
    pdf.setPageLayout({QPageSize(plot.size(), {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QCPPainter painter(&pdf);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter);
}

} // namespace

void requireChartFormat(const std::filesystem::path& path) {
    if (const std::string extension = extensionOf(path);
        extension != ".png" && extension != ".pdf" && extension != ".csv") {
        throw InputError("A chart is saved as .png, .pdf or .csv, and " + path.filename().string() + " is none.");
    }
}

void saveChart(const std::filesystem::path& path, QCustomPlot& plot, const ChartTable& table) {
    requireChartFormat(path);
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (extensionOf(path) == ".csv") {
        writeChartCsv(file, table);
    } else if (extensionOf(path) == ".pdf") {
        writeChartPdf(file, plot);
    } else if (!plot.toPixmap(0, 0, chartPixelRatio).save(&file, "PNG")) {
        throw InputError("The chart has no room to be drawn in. Enlarge it and save it again.");
    }
    writeFile(path, std::string_view(file.data().constData(), file.data().size()));
}

QPushButton* makeChartExportButton(QCustomPlot* plot, const QString& name, std::function<ChartTable()> table) {
    QPushButton* button = makeButton("Save", "saveChart", "quiet");
    button->setAccessibleName("Save the chart");
    button->setToolTip("Save the chart as PNG, PDF or CSV");
    const auto save = [plot, table = std::move(table)](const std::filesystem::path& path) {
        try {
            saveChart(path, *plot, table());
        } catch (const Error& error) {
            tellNotSaved(plot, error.what());
        }
    };
    QObject::connect(button, &QPushButton::clicked, plot, [plot, name, save] {
        askToSave(plot, "Save the chart", {"Image (*.png)", "PDF (*.pdf)", "Numbers (*.csv)"}, toPath(name), save);
    });
    return button;
}

} // namespace lanescope
