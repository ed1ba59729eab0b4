#include "commands.h"
#include "output.h"
#include "system/paths.h"
#include "workspace/history_files.h"

namespace tempera {

int historyCommand(bool json) {
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows{{"file", "title", "data", "score", "what changed"}};
    for (const KeptRun& run : readHistory()) {
        list.push_back({{"file", asText(run.file)},
                        {"date", run.date.toString(Qt::ISODate).toStdString()},
                        {"title", run.title},
                        {"data", run.data},
                        {"score", run.score},
                        {"changes", run.changes}});
        rows.push_back({asText(run.file), run.title, run.data, run.score, run.changes});
    }
    json ? printJson(list) : printTable(rows);
    return kDone;
}

}  // namespace tempera
