#include "export/formats.h"
#include "export/matplotlib_blocks.h"
#include "export/python_text.h"
#include "figure/markup.h"
#include "formats/arrays/zip.h"
#include "system/atomic_file.h"
#include "system/paths.h"

namespace tempera {
namespace {

constexpr const char* kScriptHead =
    R"("""Written by Tempera. Draws a figure from the numbers that lie beside this file."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

stem = Path(__file__).with_suffix("")
data = np.load(f"{stem}-numbers.npz")
plt.rcParams.update({"font.size": %1, "font.family": "%2", "mathtext.fontset": "%3",
                     "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True,
                     "axes.titlesize": "medium", "axes.titlelocation": "left", "pdf.fonttype": 42,
                     "lines.linewidth": 1, "legend.frameon": False, "grid.color": "%4"})
fig = plt.figure(figsize=(%5, %6), layout="constrained")
panels = fig.subfigures(%7, %8, squeeze=False).flat
)";

class MatplotlibScript : public PythonScript {
public:
    explicit MatplotlibScript(const Sheet& sheet) : sheet_(&sheet) {
        for (int index = 0; index < std::ssize(sheet.figures); ++index) addFigure(index);
    }

    QString text() const {
        const bool isSerif = sheet_->style.typeface == Typeface::Serif;
        const auto rows = (std::ssize(sheet_->figures) + sheet_->columns - 1) / sheet_->columns;
        QString head = QString(kScriptHead)
                           .arg(pythonNumber(sheet_->style.em() * 72 / Sheet::kUnitsPerInch),
                                isSerif ? "STIXGeneral" : "sans-serif",
                                isSerif ? "stix" : "dejavusans", sheet_->style.grid.name())
                           .arg(sheet_->size.width() / Sheet::kUnitsPerInch, 0, 'f', 2)
                           .arg(sheet_->size.height() / Sheet::kUnitsPerInch, 0, 'f', 2)
                           .arg(rows)
                           .arg(sheet_->columns);
        if (sheet_->style.isDark)
            head.replace("plt.rcParams", "plt.style.use(\"dark_background\")\nplt.rcParams");
        head.replace("import numpy as np\n", "import numpy as np\n" + imports());
        return head + functions() + body() + "\nfig.savefig(f\"{stem}-matplotlib.pdf\")\n";
    }

private:
    void addFigure(int index) {
        const Figure& figure = sheet_->figures[index];
        style_ = sheet_->style.withArms(figure.arms);
        nameArraysAfter(letterOfPanel(index));
        line("\npanel = panels[%1]", QString::number(index));
        if (const QString title = sheet_->titleOf(index); !title.isEmpty())
            line(R"(panel.suptitle(%1, x=0.02, ha="left", weight="bold", size="medium"))",
                 pythonText(title));
        if (figure.blocks.empty()) return;
        if (!figure.legend.empty() && style_.legendPlace != LegendPlace::Inside) {
            const QString rows = QString::number(
                (std::ssize(figure.legend) + legendColumns(figure) - 1) / legendColumns(figure));
            line(style_.legendPlace == LegendPlace::Below
                     ? "panel, key = panel.subfigures(2, 1, height_ratios=(13, %1))"
                     : "key, panel = panel.subfigures(2, 1, height_ratios=(%1, 13))",
                 rows);
        }
        const Content& first = figure.blocks[0].content;
        const QString count = QString::number(figure.blocks.size());
        const bool isRow =
            std::holds_alternative<Field>(first) || std::holds_alternative<Diagram>(first);
        const char* shape = std::holds_alternative<Plot>(first) ? "%1, 1, sharex=True"
                            : isRow                             ? "1, %1"
                                                                : "%1, 1";
        line("axes = panel.subplots(%1, squeeze=False).flat", QString(shape).arg(count));
        for (std::size_t place = 0; place < figure.blocks.size(); ++place) {
            const Block& block = figure.blocks[place];
            line("ax = axes[%1]", QString::number(place));
            if (const QString heading = (block.heading + "  " + block.remark).trimmed();
                !heading.isEmpty())
                line("ax.set_title(%1, color=%2)", pythonText(heading),
                     pythonColour(style_, block.ink));
            addBlock(*this, style_, figure, block);
        }
        addLegend(figure);
        if (!figure.note.isEmpty())
            line(R"(panel.supxlabel(%1, size="small", wrap=True))", pythonText(figure.note));
    }

    void addLegend(const Figure& figure) {
        if (figure.colourBar && body().contains("image = "))
            line("panel.colorbar(image, ax=ax, label=%1)", pythonText(figure.colourBar->title));
        if (figure.legend.empty()) return;
        constexpr std::array kSigns{"-", "--", "s", "-", "o", "o", "x"};
        const bool isInside = style_.legendPlace == LegendPlace::Inside;
        line("%1.legend(handles=[", isInside ? "axes[0]" : "key");
        for (const LegendEntry& entry : figure.legend) {
            // A label that starts with an underscore would be left out.
            line(R"(    *ax.plot([], [], "%1", color=%2, label=%3),)", kSigns[entry.sign],
                 pythonColour(style_, entry.ink),
                 pythonText(entry.label.startsWith('_') ? ' ' + entry.label : entry.label));
        }
        line(R"(], fontsize="small", loc="%1", ncol=%2, columnspacing=1, handlelength=1.2))",
             isInside ? "best" : "center", QString::number(isInside ? 1 : legendColumns(figure)));
    }

    std::ptrdiff_t legendColumns(const Figure& figure) const {
        qsizetype longest = 0;
        for (const LegendEntry& entry : figure.legend)
            longest = std::max(longest, plainText(entry.label).size());
        const double ems = sheet_->size.width() / sheet_->columns / style_.em();
        return std::max<std::ptrdiff_t>(
            1, std::lround(ems / (3 + 0.5 * static_cast<double>(longest))));
    }

    const Sheet* sheet_;
    Style style_;
};

}  // namespace

std::filesystem::path numbersFileOf(const std::filesystem::path& script) {
    return std::filesystem::path(script).replace_extension() += "-numbers.npz";
}

void writeMatplotlib(const Sheet& sheet, const std::filesystem::path& script) {
    const MatplotlibScript written(sheet);
    ZipWriter numbers(numbersFileOf(script));
    numbers.addText("about.txt",
                    (sheet.title() + '\n' + sheet.caption + "\n\n" + sheet.settings).toStdString());
    for (const auto& [name, array] : written.arrays()) numbers.addArray(name, array);
    numbers.commit();
    writeFile(script, written.text().toStdString());
}

}  // namespace tempera
