#include "cli/settings.h"

static Exit solve(const Options *options, Error *error)
{
    SolveOptions settings = solving_settings(options);
    settings.searches = true;
    SessionSettings session = session_settings(options);
    Run run;
    bool ok = session_begin(&session, &run, error);
    FOR_EACH (game, &options->games)
        ok = ok && session_can_solve(&settings, game, error);
    FOR_EACH (game, &options->games)
        ok = ok && session_solve(&settings, game, &run, error);
    ok = ok && session_finish(&session, &run);
    run_free(&run);
    return ok ? EXIT_FINE : EXIT_UNABLE;
}

const Command command_solve = {
    .name = "solve",
    .summary = "the value of every position, and the game's counts",
    .description =
        "Works out who wins every position with perfect play, on boards of up to 25 cells, and "
        "counts positions, games and sequences exactly. On a larger board it searches for the "
        "value and the length of the win, for as long as that takes, and proves what openings it "
        "can. With gravity it searches for the value, the length and the value of each column. For "
        "a coin game it finds the winner and the Grundy value of every pair.\n\n"
        "A game that needs more memory than is available is refused at once. 5x5 needs 4.2 GB.",
    .examples = "everyply solve\n"
                "everyply solve --game 4x5k4 --game 4x4k4:misere\n"
                "everyply solve --game 4x4k4 --lengths\n"
                "everyply solve --game 7x7k5\n"
                "everyply solve --game connect4\n"
                "everyply solve --game coins:5,2=10,13 --max 1000",
    .options = (SESSION_OPTIONS & ~OPTION(TABLE)) | OPTION(MEMORY) | OPTION(LENGTHS),
    .formats = FORMAT(JSON) | FORMAT(MARKDOWN) | FORMAT(HTML),
    .both_games = true,
    .run = solve,
};
