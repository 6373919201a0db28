export type {ReportFile as XmlFile} from '../file.ts'
