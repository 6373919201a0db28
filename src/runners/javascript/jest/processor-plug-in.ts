// Takes the place of a `testResultsProcessor`, which is one of the user's reporters.
export default (results: unknown): unknown => results
