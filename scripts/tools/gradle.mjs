// It runs on the machine's JDK, and takes JUnit from the repository that maven.mjs fills.
export default ({conda}) => conda('--no-deps', 'gradle=9.3.1')
