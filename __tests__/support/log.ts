/** A `Log` that keeps what it is told. */
export function memoryLog() {
  const log = {
    infos: [],
    notices: [],
    warnings: [],
    info: message => log.infos.push(message),
    notice: message => log.notices.push(message),
    warn: message => log.warnings.push(message)
  }
  return log
}
