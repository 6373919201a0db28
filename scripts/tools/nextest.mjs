export default ({conda}) => conda('--no-deps', 'cargo-nextest=0.9.132')
